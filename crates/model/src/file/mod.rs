//! The scraper file.

mod read;
mod run_settings;
mod schema;
pub mod value;
mod write;

pub use read::read;
pub use schema::schema;
pub use write::{write, write_actions, write_with_samples};

/// The newest `format` that this build reads, and the one that it writes.
pub const FORMAT: i64 = 1;
