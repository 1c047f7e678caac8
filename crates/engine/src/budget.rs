//! Bounds on the work and the memory that rules can cost, whatever the page.

use trowel_model::limits;

/// Why an action was stopped. It is not tried again on that page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Overrun {
    #[error("the selector needs too many steps on this page; make it more specific")]
    Steps,
    #[error(
        "the regular expression needs too many steps on this text; avoid nested repetition such as (a+)+"
    )]
    RegexpSteps,
    #[error("the result is larger than {}", limits::megabytes(limits::RESULT_BYTES))]
    ResultSize,
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    left: usize,
    overrun: Overrun,
}

impl Budget {
    /// What one action may spend on a page. A step is about one visit to a node.
    pub fn steps(page_bytes: usize) -> Self {
        Self {
            left: limits::ACTION_STEPS + limits::ACTION_STEPS_PER_BYTE * page_bytes,
            overrun: Overrun::Steps,
        }
    }

    /// What a page's result, and the text made on the way to it, may take up.
    pub fn bytes() -> Self {
        Self { left: limits::RESULT_BYTES, overrun: Overrun::ResultSize }
    }

    #[inline]
    pub fn spend(&mut self, amount: usize) -> Result<(), Overrun> {
        self.left = self.left.saturating_sub(amount);
        if self.left == 0 { Err(self.overrun) } else { Ok(()) }
    }

    /// Pays for reading through some text.
    #[inline]
    pub fn scan(&mut self, text: &str) -> Result<(), Overrun> {
        self.spend(1 + text.len() / 32)
    }
}
