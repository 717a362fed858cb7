//! The wasm entry points. The script asks for room, writes a request there, and calls `respond`.

// Exporting a function by name counts as unsafe. Nothing here dereferences a pointer.
#![allow(unsafe_code)]

use std::cell::RefCell;

use super::Checker;

/// The standard allocator would add over 1 KiB to each checker.
#[global_allocator]
static ALLOCATOR: rlsf::GlobalTlsf = rlsf::GlobalTlsf::new();

thread_local! {
    static CHECKER: RefCell<Checker> = RefCell::default();
    /// Holds the request, and then the reply.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer `length` bytes long, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its reply, and returns the reply's length.
#[unsafe(no_mangle)]
extern "C" fn respond() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        // An empty request gets an error, as bytes that are not text should.
        let request = std::str::from_utf8(buffer).unwrap_or("");
        *buffer = CHECKER.with_borrow_mut(|checker| checker.respond(request)).into_bytes();
        buffer.len()
    })
}
