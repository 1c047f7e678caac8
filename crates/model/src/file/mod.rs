//! The scraper file.

mod read;
mod run_settings;
pub mod value;
mod write;

pub use read::read;
pub use write::write;

/// The newest `format` that this build reads, and the one that it writes.
pub const FORMAT: i64 = 1;
