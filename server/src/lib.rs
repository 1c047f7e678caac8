//! The `trowel` program: its command line, its web server and the demo shop.

#![recursion_limit = "256"]

pub mod cli;
pub mod demo;
pub mod web;
