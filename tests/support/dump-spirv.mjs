// Compiles the shaders on standard input, so that lavapipe leaves the SPIR-V of each in MESA_SPIRV_DUMP_PATH, as NUMBER.spv.
import { readFileSync, readdirSync, renameSync } from 'node:fs';
import { create } from 'webgpu';

process.chdir(process.env.MESA_SPIRV_DUMP_PATH);
const gpu = create([]);
const device = await (await gpu.requestAdapter()).requestDevice();
JSON.parse(readFileSync(0, 'utf8')).forEach(({ code, constants }, number) => {
  const module = device.createShaderModule({ code });
  device.createComputePipeline({ layout: 'auto', compute: { module, constants } });
  const dumped = readdirSync('.').find((name) => name.endsWith('.comp'));
  if (!dumped) throw new Error('The driver has left no SPIR-V: VK_DRIVER_FILES must name lavapipe.');
  renameSync(dumped, `${number}.spv`);
});
process.exit();
