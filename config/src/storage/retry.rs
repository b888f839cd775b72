//! Retries file operations that fail only while another program has the file open.

use std::time::Duration;
use std::{io, thread};

/// The delays before the retries, which add up to about half a second.
const DELAYS_IN_MILLISECONDS: [u64; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];

/// Runs `operation`. On Windows, where virus scanners and sync clients briefly open every file that
/// changes, it is retried after a sharing error.
pub(super) fn retry_while_in_use<T>(operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(operation, |error| cfg!(windows) && is_windows_sharing_error(error))
}

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` or `ERROR_LOCK_VIOLATION`.
fn is_windows_sharing_error(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

fn retry<T>(
    mut operation: impl FnMut() -> io::Result<T>,
    is_transient: impl Fn(&io::Error) -> bool,
) -> io::Result<T> {
    for delay in DELAYS_IN_MILLISECONDS {
        match operation() {
            Err(error) if is_transient(&error) => thread::sleep(Duration::from_millis(delay)),
            result => return result,
        }
    }
    operation()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns whether an operation that first fails `failure_count` times succeeded, and its
    /// number of attempts.
    fn run_failing(error_code: i32, failure_count: usize) -> (bool, usize) {
        let mut attempt_count = 0;
        let operation = || {
            attempt_count += 1;
            let error = io::Error::from_raw_os_error(error_code);
            if attempt_count > failure_count { Ok(()) } else { Err(error) }
        };
        (retry(operation, is_windows_sharing_error).is_ok(), attempt_count)
    }

    #[test]
    fn only_sharing_errors_are_retried_and_only_ten_times() {
        assert_eq!(run_failing(32, 3), (true, 4));
        assert_eq!(run_failing(5, usize::MAX), (false, 10));
        assert_eq!(run_failing(2, 3), (false, 1));
    }
}
