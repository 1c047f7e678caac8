//! The one way out to the network, and the store that keeps what comes back.

mod client;
mod guard;
mod page_store;

pub use client::{FetchError, Fetcher, without_password};
pub use guard::{DEMO_HOST, Guard, Refusal};
pub use page_store::{PageStore, PageStoreError};
use trowel_model::PageFacts;

/// A page as it arrived.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawPage {
    pub facts: PageFacts,
    pub body: Vec<u8>,
}
