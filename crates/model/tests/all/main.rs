#![allow(clippy::unwrap_used)]

mod edits;
mod files;
mod patches;
mod round_trip;
