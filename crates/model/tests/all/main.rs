#![allow(clippy::unwrap_used)]

mod edits;
mod files;
mod round_trip;
