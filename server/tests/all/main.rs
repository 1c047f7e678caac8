#![allow(clippy::unwrap_used)]

mod access;
mod accounts;
mod cli;
mod crash;
mod scrapers;
mod support;
