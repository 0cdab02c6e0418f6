// The driver calls that TVM makes, looked up on first use so that the plug-in loads with no driver.
// Where the simulator is loaded, its own definitions come before these.
#include <cuda.h>
#include <dlfcn.h>
#include <tvm/runtime/logging.h>

static void* DriverSymbol(const char* name) {
  static void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* symbol = driver ? dlsym(driver, name) : nullptr;
  if (!symbol) LOG(FATAL) << "No NVIDIA driver provides " << name;
  return symbol;
}

// Quoted in a second step, as cuda.h renames some calls by macro: cuMemsetD32 is cuMemsetD32_v2.
#define QUOTE(name) #name
#define FORWARD(name, parameters, arguments)                                         \
  extern "C" CUresult name parameters {                                              \
    static auto call = reinterpret_cast<decltype(&name)>(DriverSymbol(QUOTE(name))); \
    return call arguments;                                                           \
  }

FORWARD(cuDeviceGetName, (char* name, int size, CUdevice device), (name, size, device))
FORWARD(cuFuncSetAttribute, (CUfunction f, CUfunction_attribute key, int value), (f, key, value))
FORWARD(cuGetErrorName, (CUresult error, const char** name), (error, name))
FORWARD(cuLaunchKernel,
        (CUfunction f, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by, unsigned bz,
         unsigned shared, CUstream stream, void** arguments, void** extra),
        (f, gx, gy, gz, bx, by, bz, shared, stream, arguments, extra))
FORWARD(cuMemsetD32, (CUdeviceptr to, unsigned value, size_t count), (to, value, count))
FORWARD(cuModuleGetFunction, (CUfunction* f, CUmodule mod, const char* name), (f, mod, name))
FORWARD(cuModuleGetGlobal, (CUdeviceptr* at, size_t* size, CUmodule mod, const char* name),
        (at, size, mod, name))
FORWARD(cuModuleLoadData, (CUmodule* mod, const void* image), (mod, image))
FORWARD(cuModuleUnload, (CUmodule mod), (mod))
