#![allow(clippy::unwrap_used)]

mod client;
mod guard;
mod page_store;
