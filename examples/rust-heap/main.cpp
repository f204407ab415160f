// Plugs in the heap of heap.rs. Any language that can export C functions does the same.
#include <gridbench/gridbench.hpp>
#include <memory>

extern "C" {
struct Heap;
Heap* heap_new();
void heap_free(Heap* heap);
void heap_push(Heap* heap, gridbench::Entry entry);
gridbench::Entry heap_top(const Heap* heap);
void heap_pop(Heap* heap);
bool heap_empty(const Heap* heap);
}

namespace {

class RustHeap {
 public:
  void push(gridbench::Entry entry) { heap_push(heap_.get(), entry); }
  gridbench::Entry top() const { return heap_top(heap_.get()); }
  void pop() { heap_pop(heap_.get()); }
  bool empty() const { return heap_empty(heap_.get()); }

 private:
  std::unique_ptr<Heap, void (*)(Heap*)> heap_{heap_new(), heap_free};
};

}  // namespace

int main(int argc, char** argv) {
  return gridbench::run(argc, argv, {gridbench::queue_kernel<RustHeap>("rust-heap", {.any_order = true})});
}
