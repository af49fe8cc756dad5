// The fastest conventional design in native CUDA: floats, a counting sort with CUB, discs kept in cell
// order, all impulses applied at once, and the steps replayed as a graph. No two runs of it agree.
//
//   nvcc -O3 -arch=native yardstick.cu -o yardstick && ./yardstick DISCS SIDE CELL
//
// DISCS is a file of four 32-bit floats a disc: x, y, vx, vy. SIDE is that of the periodic square, and CELL
// the least size of a cell. Lengths are in diameters, and times in steps.
#include <cub/cub.cuh>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <vector>

constexpr int THREADS = 256;
constexpr int STEPS_A_BATCH = 100;
constexpr int TIMED_BATCHES = 5;

// Aligned so that one instruction loads it.
struct alignas(16) Disc {
  float x, y, vx, vy;
};

struct Box {
  int count, cellsAcross;
  float side, cellSize;
};

__device__ float wrap(float at, float side) { return at < 0 ? at + side : at >= side ? at - side : at; }

__device__ Disc drifted(Disc disc, Box box) {
  return {wrap(disc.x + disc.vx, box.side), wrap(disc.y + disc.vy, box.side), disc.vx, disc.vy};
}

__device__ int lane(float at, Box box) { return max(0, min(int(at / box.cellSize), box.cellsAcross - 1)); }

__device__ int cellOf(Disc disc, Box box) { return lane(disc.y, box) * box.cellsAcross + lane(disc.x, box); }

__global__ void count(const Disc* discs, int* counts, int* ranks, Box box) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < box.count) ranks[i] = atomicAdd(&counts[cellOf(drifted(discs[i], box), box)], 1);
}

__global__ void scatter(const Disc* discs, Disc* sorted, const int* starts, const int* ranks, Box box) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= box.count) return;
  Disc disc = drifted(discs[i], box);
  sorted[starts[cellOf(disc, box)] + ranks[i]] = disc;
}

// Each disc sums what its contacts do to it, from the state before any of them.
__global__ void collide(const Disc* sorted, Disc* discs, const int* starts, Box box) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= box.count) return;
  Disc me = sorted[i], after = me;

  auto meetCells = [&](int first, int end) {
    for (int j = starts[first], stop = starts[end]; j < stop; j++) {
      Disc other = sorted[j];
      float dx = other.x - me.x, dy = other.y - me.y;
      dx -= box.side * rintf(dx / box.side);
      dy -= box.side * rintf(dy / box.side);
      float square = dx * dx + dy * dy;
      if (square >= 1 || square == 0) continue;

      float inverse = rsqrtf(square);
      float nx = dx * inverse, ny = dy * inverse;
      float push = (1 - square * inverse) / 2;
      float approach = fmaxf(0, (me.vx - other.vx) * nx + (me.vy - other.vy) * ny);
      after = {after.x - push * nx, after.y - push * ny, after.vx - approach * nx, after.vy - approach * ny};
    }
  };

  int column = lane(me.x, box), row = lane(me.y, box), last = box.cellsAcross - 1;
  for (int up = -1; up <= 1; up++) {
    int rowStart = (row + up < 0 ? last : row + up > last ? 0 : row + up) * box.cellsAcross;
    meetCells(rowStart + max(column - 1, 0), rowStart + min(column + 1, last) + 1);
    if (column == 0) meetCells(rowStart + last, rowStart + last + 1);
    if (column == last) meetCells(rowStart, rowStart + 1);
  }
  discs[i] = after;
}

[[noreturn]] void fail(const char* message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

void check(cudaError_t status) {
  if (status != cudaSuccess) fail(cudaGetErrorString(status));
}

template <class T>
T* allocate(size_t length) {
  T* pointer;
  check(cudaMalloc(&pointer, length * sizeof(T)));
  return pointer;
}

std::vector<Disc> readDiscs(const char* path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) fail("The file of discs cannot be read.");
  std::vector<Disc> discs(size_t(file.tellg()) / sizeof(Disc));
  file.seekg(0).read(reinterpret_cast<char*>(discs.data()), discs.size() * sizeof(Disc));
  return discs;
}

double energyOf(const std::vector<Disc>& discs) {
  double sum = 0;
  for (Disc disc : discs) sum += disc.vx * disc.vx + disc.vy * disc.vy;
  return sum / 2;
}

// The milliseconds a step of each batch after the first, sorted.
template <class Step>
std::vector<float> timeBatches(cudaStream_t stream, Step step) {
  cudaGraph_t graph;
  cudaGraphExec_t batch;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  for (int k = 0; k < STEPS_A_BATCH; k++) step();
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&batch, graph, 0));
  check(cudaGraphLaunch(batch, stream));

  cudaEvent_t begin, end;
  check(cudaEventCreate(&begin));
  check(cudaEventCreate(&end));
  std::vector<float> times(TIMED_BATCHES);
  for (float& ms : times) {
    check(cudaEventRecord(begin, stream));
    check(cudaGraphLaunch(batch, stream));
    check(cudaEventRecord(end, stream));
    check(cudaEventSynchronize(end));
    check(cudaEventElapsedTime(&ms, begin, end));
    ms /= STEPS_A_BATCH;
  }
  std::sort(times.begin(), times.end());
  return times;
}

int main(int argc, char** argv) {
  if (argc != 4) fail("Usage: yardstick DISCS SIDE CELL");
  std::vector<Disc> host = readDiscs(argv[1]);
  float side = atof(argv[2]), leastCell = atof(argv[3]);
  if (!(leastCell >= 1 && side >= 3 * leastCell)) fail("It takes three cells across, each a diameter or more.");
  int across = side / leastCell;
  Box box{int(host.size()), across, side, side / across};
  // One more than there are cells, so that the last has an end.
  int bins = across * across + 1;
  int blocks = (box.count + THREADS - 1) / THREADS;
  double energyBefore = energyOf(host);

  Disc *discs = allocate<Disc>(box.count), *sorted = allocate<Disc>(box.count);
  int *counts = allocate<int>(bins), *starts = allocate<int>(bins), *ranks = allocate<int>(box.count);
  size_t scratchBytes = 0;
  check(cub::DeviceScan::ExclusiveSum(nullptr, scratchBytes, counts, starts, bins));
  char* scratch = allocate<char>(scratchBytes);
  check(cudaMemcpy(discs, host.data(), box.count * sizeof(Disc), cudaMemcpyHostToDevice));

  cudaStream_t stream;
  check(cudaStreamCreate(&stream));
  std::vector<float> times = timeBatches(stream, [&] {
    check(cudaMemsetAsync(counts, 0, bins * sizeof(int), stream));
    count<<<blocks, THREADS, 0, stream>>>(discs, counts, ranks, box);
    check(cub::DeviceScan::ExclusiveSum(scratch, scratchBytes, counts, starts, bins, stream));
    scatter<<<blocks, THREADS, 0, stream>>>(discs, sorted, starts, ranks, box);
    collide<<<blocks, THREADS, 0, stream>>>(sorted, discs, starts, box);
  });
  check(cudaMemcpy(host.data(), discs, box.count * sizeof(Disc), cudaMemcpyDeviceToHost));

  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));
  printf(R"({"adapter":"%s","msPerStep":%g,"msRange":[%g,%g],"step":%d,"energyKept":%g})" "\n", device.name,
         times[TIMED_BATCHES / 2], times.front(), times.back(), (TIMED_BATCHES + 1) * STEPS_A_BATCH,
         energyOf(host) / energyBefore);
}
