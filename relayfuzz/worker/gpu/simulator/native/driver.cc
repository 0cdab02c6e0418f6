// Stands in for the calls that TVM makes to CUDA's runtime and driver, with one device of sm_75.
// Every call is synchronous. NVIDIA's own runtime answers the rest, such as cudaGetErrorString.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <string.h>

#include <string>

#include "device.h"

using namespace simulator;

namespace {

constexpr size_t kMemoryBytes = size_t(1) << 32;
constexpr unsigned kMaxSharedOnRequest = 64 << 10;

bool Fits(dim3 size, dim3 limit) {
  return size.x && size.y && size.z && size.x <= limit.x && size.y <= limit.y && size.z <= limit.z;
}

int Attribute(cudaDeviceAttr attribute) {
  switch (attribute) {
    case cudaDevAttrComputeCapabilityMajor: return 7;
    case cudaDevAttrComputeCapabilityMinor: return 5;
    case cudaDevAttrWarpSize: return kWarpSize;
    case cudaDevAttrMaxThreadsPerBlock:
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY: return kMaxThreads;
    case cudaDevAttrMaxBlockDimZ: return 64;
    case cudaDevAttrMaxSharedMemoryPerBlock: return kMaxShared;
    default: return 1;
  }
}

}  // namespace

extern "C" {

// Python sets this. It returns null, once it has logged why, for a kernel that is not simulated.
Kernel* (*find_kernel)(const char* source, const char* name);

cudaError_t cudaGetDeviceCount(int* count) { return *count = 1, cudaSuccess; }
cudaError_t cudaGetDevice(int* device) { return *device = 0, cudaSuccess; }
cudaError_t cudaSetDevice(int device) { return device ? cudaErrorInvalidDevice : cudaSuccess; }
cudaError_t cudaGetLastError() { return cudaSuccess; }
cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  *value = Attribute(attribute);
  return cudaSetDevice(device);
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  *free = *total = kMemoryBytes;
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  void* memory = Allocate(bytes, "global memory");
  *pointer = Flip(memory);
  return memory ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaFree(void* pointer) { return Free(Flip(pointer)), cudaSuccess; }

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t) {
  if (!bytes) return cudaSuccess;
  if (kind != cudaMemcpyDeviceToHost && !IsAllocated(to = Flip(to), bytes)) {
    return cudaErrorInvalidValue;
  }
  if (kind != cudaMemcpyHostToDevice && !IsAllocated(from = Flip(from), bytes)) {
    return cudaErrorInvalidValue;
  }
  memmove(to, from, bytes);
  return cudaSuccess;
}

CUresult cuDeviceGetName(char* name, int size, CUdevice) {
  strncpy(name, "a simulated GPU", size);
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = error == CUDA_ERROR_INVALID_VALUE   ? "CUDA_ERROR_INVALID_VALUE"
          : error == CUDA_ERROR_NOT_SUPPORTED ? "CUDA_ERROR_NOT_SUPPORTED"
                                              : "CUDA_ERROR_LAUNCH_FAILED";
  return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  *text = cudaGetErrorString(cudaError_t(error));  // The two kinds of error share their numbers.
  return CUDA_SUCCESS;
}

// A module's image is its CUDA source.
CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  *module = (CUmodule) new std::string((const char*)image);
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) { return delete (std::string*)module, CUDA_SUCCESS; }

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  *function = (CUfunction)find_kernel(((std::string*)module)->c_str(), name);
  return *function ? CUDA_SUCCESS : CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) return CUDA_SUCCESS;
  if (unsigned(value) > kMaxSharedOnRequest) return CUDA_ERROR_INVALID_VALUE;
  ((Kernel*)function)->max_dynamic_shared = value;
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream, void** arguments, void**) {
  Kernel& kernel = *(Kernel*)function;
  dim3 grid(grid_x, grid_y, grid_z), block(block_x, block_y, block_z);
  unsigned threads = block_x * block_y * block_z;
  if (!Fits(grid, {INT32_MAX, 65535, 65535}) || !Fits(block, {kMaxThreads, kMaxThreads, 64}) ||
      threads > kMaxThreads || threads > kernel.max_threads ||
      shared_bytes > kernel.max_dynamic_shared) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  bool has_run = Launch(kernel, grid, block, shared_bytes, arguments);
  return has_run ? CUDA_SUCCESS : CUDA_ERROR_LAUNCH_FAILED;
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* launch, CUfunction function, void** arguments,
                          void** extra) {
  return cuLaunchKernel(function, launch->gridDimX, launch->gridDimY, launch->gridDimZ,
                        launch->blockDimX, launch->blockDimY, launch->blockDimZ,
                        launch->sharedMemBytes, launch->hStream, arguments, extra);
}

// Current TVM links against this one, which only later architectures use.
CUresult cuTensorMapEncodeTiled(CUtensorMap*, CUtensorMapDataType, cuuint32_t, void*,
                                const cuuint64_t*, const cuuint64_t*, const cuuint32_t*,
                                const cuuint32_t*, CUtensorMapInterleave, CUtensorMapSwizzle,
                                CUtensorMapL2promotion, CUtensorMapFloatOOBfill) {
  return CUDA_ERROR_NOT_SUPPORTED;
}

}  // extern "C"
