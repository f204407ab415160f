//! Rust's `BinaryHeap` behind a C interface.
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Laid out as `gridbench::Entry` is.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    distance: u32,
    cell: u32,
}

pub struct Heap(BinaryHeap<Reverse<Entry>>);

#[no_mangle]
pub extern "C" fn heap_new() -> Box<Heap> {
    Box::new(Heap(BinaryHeap::new()))
}

#[no_mangle]
pub extern "C" fn heap_free(_heap: Box<Heap>) {}

#[no_mangle]
pub extern "C" fn heap_push(heap: &mut Heap, entry: Entry) {
    heap.0.push(Reverse(entry));
}

#[no_mangle]
pub extern "C" fn heap_top(heap: &Heap) -> Entry {
    heap.0.peek().expect("the heap is empty").0
}

#[no_mangle]
pub extern "C" fn heap_pop(heap: &mut Heap) {
    heap.0.pop();
}

#[no_mangle]
pub extern "C" fn heap_empty(heap: &Heap) -> bool {
    heap.0.is_empty()
}
