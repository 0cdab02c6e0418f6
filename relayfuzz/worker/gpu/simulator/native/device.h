// The simulated device, as its kernels and its driver see it.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <vector_types.h>

extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;

namespace simulator {

constexpr unsigned kWarpSize = 32, kMaxThreads = 1024, kMaxShared = 48 << 10;

// Memory starts full of this byte. It is a large number in every type, so that its use shows.
constexpr int kPoison = 0x7B;

// Turns a device pointer into the host's pointer to the same memory, and back. A device pointer
// is no valid address, so the host cannot read through it, as it cannot on a GPU.
__attribute__((always_inline)) inline void* Flip(const void* pointer) {
  return (void*)((uintptr_t)pointer ^ (uintptr_t)1 << 62);
}

struct Kernel {
  void (*call)(void** arguments);
  unsigned max_threads;
  unsigned max_dynamic_shared = kMaxShared;
  unsigned launches = 0;
};

// memory.cc
void* Allocate(size_t bytes, const char* space);
void Free(void* start);
bool IsAllocated(const void* start, size_t bytes);
void CheckWrite(void* address, size_t bytes);
void* SharedArray(int line, size_t bytes);  // Every thread of a block gets the same one.
void PoisonSharedArrays();
void FreeSharedArrays();

// threads.cc. A `line` of the kernel's source tells apart the places at which threads meet.
bool Launch(Kernel& kernel, dim3 grid, dim3 block, unsigned shared_bytes, void** arguments);
[[noreturn]] void Stop(const char* fault, const char* detail);  // Logs it, and fails the launch.
void Warn(const char* operation);  // Logs, once a launch, that a GPU may give it another value.
bool IsOnOwnStack(const void* address);
void WaitForBlock(int line);
void WaitForWarp(int line);
void StepWithWarp(const void* frame, const void* instruction);
uint64_t Exchange(uint64_t value, unsigned source_lane, int line);
extern unsigned lane, dynamic_shared_bytes;

}  // namespace simulator
