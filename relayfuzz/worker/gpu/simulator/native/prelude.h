// What a CUDA compiler gives every kernel, for g++. Vectors and float16 are NVIDIA's own host code.
#include <math.h>
#include <math_constants.h>
#include <stdlib.h>
#include <vector_functions.h>

#include <cstring>
#include <type_traits>
#include <utility>

#include "device.h"

// This makes inline each function that it declares `static __attribute__((unused))`. Or g++ would
// compile all 150 of them into every module, which takes five times as long as the kernels.
#define unused unused)) inline __attribute__((
#include <cuda_fp16.h>
#undef unused

#define __CUDA_ARCH__ 750
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#undef __shared__  // NVIDIA's header makes it nothing. One that was not translated must not compile.

// Numbers

template <class A, class B, class R = decltype(A() + B())>
std::enable_if_t<std::is_arithmetic_v<R>, R> max(A a, B b) {
  return b != b || R(a) > R(b) ? a : b;
}
template <class A, class B, class R = decltype(A() + B())>
std::enable_if_t<std::is_arithmetic_v<R>, R> min(A a, B b) {
  return b != b || R(a) < R(b) ? a : b;
}

template <class To, class From>
To Bits(From value) {
  uint64_t word = 0;
  *(From*)&word = value;
  return *(To*)&word;
}
#define __int_as_float(x) Bits<float, int>(x)
#define __longlong_as_double(x) Bits<double, long long>(x)
#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }

// The fast intrinsics are exact here. The judge's tolerances cover their errors on a GPU.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __powf powf
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }

// Templates, as some releases of TVM define a few of these themselves.
#define FOR_HALF(name) \
  template <class = void> half h##name(half x) { return name##f(__half2float(x)); }
FOR_HALF(ceil) FOR_HALF(floor) FOR_HALF(rint) FOR_HALF(trunc) FOR_HALF(sqrt) FOR_HALF(rsqrt)
FOR_HALF(exp) FOR_HALF(exp2) FOR_HALF(exp10) FOR_HALF(log) FOR_HALF(log2) FOR_HALF(log10)
FOR_HALF(sin) FOR_HALF(cos) FOR_HALF(tanh)

template <class T>
T __dp4a(T a, T b, T sum) {
  using Byte = std::conditional_t<std::is_signed_v<T>, int8_t, uint8_t>;
  for (int shift = 0; shift < 32; shift += 8) sum += Byte(a >> shift) * Byte(b >> shift);
  return sum;
}

// Threads

#define __syncthreads() simulator::WaitForBlock(__LINE__)
#define __syncwarp(...) simulator::WaitForWarp(__LINE__)
inline unsigned __activemask() { return ~0u; }  // A shuffle is among the lanes that reach it.

template <class T, class U>
__attribute__((no_sanitize("kernel-address"))) T atomicAdd(T* address, U value) {
  simulator::CheckWrite(address, sizeof(T));  // No other thread runs after this.
  T old = *address;
  *address = old + T(value);
  return old;
}

// Returns the value of the lane at this position in the caller's group, or its own if none is.
template <class T>
T Shuffle(T value, int position, int width, int line) {
  unsigned own = simulator::lane;
  unsigned source = 0 <= position && position < width ? own / width * width + position : own;
  return Bits<T>(simulator::Exchange(Bits<uint64_t>(value), source, line));
}
#define SHUFFLE(name, position)                                                     \
  template <class T>                                                                \
  T name(unsigned, T value, int by, int width = 32, int line = __builtin_LINE()) { \
    int own = simulator::lane % width;                                              \
    return Shuffle(value, position, width, line);                                   \
  }
SHUFFLE(__shfl_sync, by & (width - 1))
SHUFFLE(__shfl_up_sync, own - by)
SHUFFLE(__shfl_down_sync, own + by)
