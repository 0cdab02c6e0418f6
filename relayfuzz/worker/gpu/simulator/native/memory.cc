// The device's memory, and the checks that g++'s sanitizers call from a kernel.
#include <string.h>
#include <sys/mman.h>

#include <map>

#include "device.h"

namespace simulator {
namespace {

constexpr size_t kGap = 1 << 20;  // On each side, so that a stray index hits no other allocation.
constexpr size_t kMaxBytes = 1 << 30;

struct Allocation {
  size_t bytes;
  const char* space;
};
// Never destroyed: TVM frees memory while the process exits.
auto& allocations = *new std::map<const char*, Allocation, std::greater<>>;
std::map<int, char*> shared_arrays;

// Returns the memory space of the allocation that an address is in, or just beside.
const char* SpaceNear(const char* address) {
  auto found = allocations.lower_bound(address + kGap);
  bool is_near = found != allocations.end() && address < found->first + found->second.bytes + kGap;
  return is_near ? found->second.space : "global memory";
}

// It is inlined into the function that the kernel calls, so as to see the place of that call.
__attribute__((always_inline)) inline void Check(const char* address, size_t bytes,
                                                 bool needs_alignment, const char* fault) {
  if (IsOnOwnStack(address)) return;
  if (!IsAllocated(address, bytes)) Stop(fault, SpaceNear(address));
  if (needs_alignment && (uintptr_t)address % bytes) Stop("misaligned access", SpaceNear(address));
  StepWithWarp(__builtin_frame_address(0), __builtin_return_address(0));
}

}  // namespace

void* Allocate(size_t bytes, const char* space) {
  if (bytes > kMaxBytes) return nullptr;
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* region = mmap(nullptr, bytes + 2 * kGap, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (region == MAP_FAILED) return nullptr;
  char* start = (char*)region + kGap;
  allocations[start] = {bytes, space};
  return memset(start, kPoison, bytes);
}

void Free(void* start) {
  if (auto entry = allocations.extract((char*)start)) {
    munmap((char*)start - kGap, entry.mapped().bytes + 2 * kGap);
  }
}

bool IsAllocated(const void* start, size_t bytes) {
  auto found = allocations.lower_bound((const char*)start);
  if (found == allocations.end()) return false;
  size_t offset = (const char*)start - found->first;
  return offset <= found->second.bytes && bytes <= found->second.bytes - offset;
}

void CheckWrite(void* address, size_t bytes) {
  Check((char*)address, bytes, true, "out-of-bounds write");
}

void* SharedArray(int line, size_t bytes) {
  char*& array = shared_arrays[line];
  if (!array) array = (char*)Allocate(bytes, "shared memory");
  if (!array) Stop("not simulated", "the host has no memory left");
  return array;
}

void PoisonSharedArrays() {
  for (auto [line, array] : shared_arrays) memset(array, kPoison, allocations[array].bytes);
}

void FreeSharedArrays() {
  for (auto [line, array] : shared_arrays) Free(array);
  shared_arrays.clear();
}

#define CHECKS(access, fault)                                                                     \
  void __asan_##access##1_noabort(char* at) { Check(at, 1, true, fault); }                        \
  void __asan_##access##2_noabort(char* at) { Check(at, 2, true, fault); }                        \
  void __asan_##access##4_noabort(char* at) { Check(at, 4, true, fault); }                        \
  void __asan_##access##8_noabort(char* at) { Check(at, 8, true, fault); }                        \
  void __asan_##access##16_noabort(char* at) { Check(at, 16, true, fault); }                      \
  void __asan_##access##N_noabort(char* at, size_t bytes) { Check(at, bytes, false, fault); }

extern "C" {
CHECKS(load, "out-of-bounds read")
CHECKS(store, "out-of-bounds write")
void __asan_handle_no_return() {}
void __ubsan_handle_out_of_bounds() { Stop("out-of-bounds index", "local memory"); }

void __ubsan_handle_divrem_overflow() { Stop("not simulated", "an integer division by zero"); }
void __ubsan_handle_shift_out_of_bounds() { Warn("a shift out of range"); }
void __ubsan_handle_float_cast_overflow() { Warn("a cast out of range"); }
}

}  // namespace simulator
