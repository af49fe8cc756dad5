// The example needs no settings. This file keeps vitest from taking those of the repository.
export default {};
