// Runs a grid, one block at a time. Each thread is a fibre, which runs until it must wait.
// The lanes of a warp take each access to memory in step, as TVM's kernels count on. Warps do not:
// each runs on to the next barrier before another starts, so that a race between them shows.
#undef _FORTIFY_SOURCE  // It forbids a jump to another stack.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <utility>

#include "device.h"

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

namespace simulator {

unsigned lane, dynamic_shared_bytes;

namespace {

constexpr size_t kStackBytes = 1 << 20, kGuardBytes = 1 << 16;
constexpr unsigned kMaxSteps = 50'000'000;  // For one launch. It is some seconds' worth.
constexpr int kSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
constexpr uint64_t kPoisonWord = 0x0101010101010101u * kPoison;

enum State { kReady, kWaitsForWarp, kWaitsForBlock, kDone };

// Where a thread waits. Of the lanes of a warp, those at the least place are the furthest behind.
// An access is placed by the room left on the stack, as a callee is behind, and then by its address.
// A shuffle or a barrier is placed by its line, after every access.
using Place = std::pair<uintptr_t, uintptr_t>;
constexpr Place kNowhere = {UINTPTR_MAX, UINTPTR_MAX};

struct Thread {
  State state;
  Place place;
  uint3 index;
  uint64_t offered, shown;  // Its value in the next shuffle, and in the last one.
  char* stack;
  bool has_fibre;
  jmp_buf fibre;  // Unlike swapcontext, _longjmp makes no system call.
} threads[kMaxThreads], *current;

jmp_buf scheduler, failed;
Kernel* running;
void** running_arguments;
unsigned count, steps;
bool is_backward, has_warned;

template <class T>
T InOrder(T index, T size) {
  return is_backward ? size - 1 - index : index;
}

uint3 Coordinates(uint64_t index, dim3 size) {
  return {unsigned(index % size.x), unsigned(index / size.x % size.y),
          unsigned(index / size.x / size.y)};
}

void Pause(State state, Place place) {
  current->state = state;
  current->place = place;
  if (!_setjmp(current->fibre)) _longjmp(scheduler, 1);
}

// A fibre outlives its thread, and serves the same thread of the next block.
void ServeThreads() {
  for (;;) {
    running->call(running_arguments);
    Pause(kDone, kNowhere);
  }
}

void StartFibre(Thread& thread) {
  if (!thread.stack) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
    size_t stagger = (&thread - threads) % 64 * 576;  // Or all stacks share a few cache lines.
    void* stack = mmap(nullptr, kStackBytes + stagger, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (stack == MAP_FAILED) Stop("not simulated", "the host has no memory left");
    mprotect(stack, kGuardBytes, PROT_NONE);
    thread.stack = (char*)stack + stagger;
  }
  ucontext_t start;
  getcontext(&start);
  start.uc_stack = {thread.stack, 0, kStackBytes};
  makecontext(&start, ServeThreads, 0);
  thread.has_fibre = true;
  setcontext(&start);
}

void Resume(unsigned index) {
  current = &threads[index];
  if (++steps > kMaxSteps) Stop("not simulated", "a kernel takes too long");
  threadIdx = current->index;
  lane = index % kWarpSize;
  if (_setjmp(scheduler)) return;
  if (current->has_fibre) _longjmp(current->fibre, 1);
  StartFibre(*current);
}

// Frees the lanes that are the furthest behind, so that a warp which has diverged meets again.
bool ReleaseLanes(Thread* first, Thread* end) {
  Place least = kNowhere;
  for (Thread* t = first; t < end; t++) {
    if (t->state == kWaitsForWarp) least = std::min(least, t->place);
  }
  for (Thread* t = first; t < end; t++) {
    bool takes_part = t->state == kWaitsForWarp && t->place == least;
    t->shown = takes_part ? t->offered : kPoisonWord;
    if (takes_part) t->state = kReady;
  }
  return least != kNowhere;
}

void RunWarp(unsigned first) {
  unsigned lanes = std::min(kWarpSize, count - first);
  do {
    for (unsigned i = 0; i < lanes; i++) {
      unsigned index = first + InOrder(i, lanes);
      if (threads[index].state == kReady) Resume(index);
    }
  } while (ReleaseLanes(threads + first, threads + first + lanes));
}

// Frees the threads at a barrier. As on a GPU, it does not wait for threads that have ended.
bool ReleaseBlock() {
  Thread* last = nullptr;
  for (Thread* t = threads; t < threads + count; t++) {
    if (t->state != kWaitsForBlock) continue;
    if (last && t->place != last->place) {
      Stop("barrier divergence", "threads wait at different barriers");
    }
    last = t;
    t->state = kReady;
  }
  return last;
}

void RunGrid() {
  uint64_t blocks = uint64_t(gridDim.x) * gridDim.y * gridDim.z;
  unsigned warps = (count + kWarpSize - 1) / kWarpSize;
  for (unsigned i = 0; i < count; i++) threads[i].index = Coordinates(i, blockDim);
  for (uint64_t block = 0; block < blocks; block++) {
    blockIdx = Coordinates(InOrder(block, blocks), gridDim);
    PoisonSharedArrays();
    for (unsigned i = 0; i < count; i++) threads[i].state = kReady;
    do {
      for (unsigned warp = 0; warp < warps; warp++) RunWarp(InOrder(warp, warps) * kWarpSize);
    } while (ReleaseBlock());
  }
}

// While one exists, a signal fails the launch and not the process, whose death would be TVM's.
class SignalCatcher {
 public:
  SignalCatcher() {
    static char spare[1 << 16];
    stack_t stack = {spare, 0, sizeof spare};
    sigaltstack(&stack, &old_stack_);
    struct sigaction action = {};
    action.sa_handler = [](int number) { Stop("not simulated", strsignal(number)); };
    action.sa_flags = SA_ONSTACK | SA_NODEFER;
    for (int number : kSignals) sigaction(number, &action, &old_actions_[number]);
  }
  ~SignalCatcher() {
    for (int number : kSignals) sigaction(number, &old_actions_[number], nullptr);
    sigaltstack(&old_stack_, nullptr);
  }

 private:
  stack_t old_stack_;
  struct sigaction old_actions_[NSIG];
};

}  // namespace

bool Launch(Kernel& kernel, dim3 grid, dim3 block, unsigned shared_bytes, void** arguments) {
  running = &kernel;
  running_arguments = arguments;
  gridDim = grid;
  blockDim = block;
  count = block.x * block.y * block.z;
  dynamic_shared_bytes = shared_bytes;
  steps = 0;
  has_warned = false;
  // Plain alternation would give each run the same order, if it launched a kernel twice.
  is_backward = __builtin_parity(kernel.launches++);
  FreeSharedArrays();
  SignalCatcher catcher;
  if (_setjmp(failed)) {
    for (Thread& thread : threads) thread.has_fibre = false;
    return false;
  }
  RunGrid();
  return true;
}

void Stop(const char* fault, const char* detail) {
  dprintf(2, "\nCUDA simulator: %s: %s\n", fault, detail);
  _longjmp(failed, 1);
}

void Warn(const char* operation) {
  if (!has_warned) dprintf(2, "\nCUDA simulator: undefined value: %s\n", operation);
  has_warned = true;
}

bool IsOnOwnStack(const void* address) {
  return (uintptr_t)address - (uintptr_t)current->stack < kStackBytes;
}

void WaitForBlock(int line) { Pause(kWaitsForBlock, {UINTPTR_MAX, line}); }

void WaitForWarp(int line) { Pause(kWaitsForWarp, {UINTPTR_MAX, line}); }

void StepWithWarp(const void* frame, const void* instruction) {
  Pause(kWaitsForWarp, {(const char*)frame - current->stack, (uintptr_t)instruction});
}

uint64_t Exchange(uint64_t value, unsigned source_lane, int line) {
  current->offered = value;
  WaitForWarp(line);
  Thread* source = current - lane + source_lane;
  return source < threads + count ? source->shown : kPoisonWord;
}

}  // namespace simulator
