//! Every size that Trowel refuses to go past. `docs/limits.md` lists them for users.

const MEGABYTE: usize = 1024 * 1024;

pub const PAGE_BYTES: usize = 20 * MEGABYTE;
pub const PAGE_NODES: usize = 5_000_000;
pub const PAGE_DEPTH: usize = 2_000;
pub const USUAL_DEPTH: usize = 100;
/// The levels past the usual depth, summed over all tags and texts.
pub const DEEP_LEVELS: usize = 100_000_000;
pub const TAG_ATTRIBUTES: usize = 1_000;

pub const FILE_BYTES: usize = 20 * MEGABYTE;
pub const TREE_DEPTH: usize = 32;
pub const TREE_ACTIONS: usize = 5_000;
pub const FIELD_CHARS: usize = 20_000;
pub const NAME_CHARS: usize = 200;
pub const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=1_000;

pub const SELECTOR_CHARS: usize = 2_000;
pub const SELECTOR_DEPTH: usize = 16;
pub const XPATH_OPERATORS: usize = 200;
pub const JSONPATH_DESCENTS: usize = 3;
pub const JSONLD_REFERENCES: usize = 4;
pub const ACTION_STEPS: usize = 20_000_000;
pub const ACTION_STEPS_PER_BYTE: usize = 2;
pub const REGEXP_STEPS: usize = 1_000_000;
pub const RESULT_BYTES: usize = 128 * MEGABYTE;

pub fn megabytes(bytes: usize) -> String {
    format!("{} MB", bytes / MEGABYTE)
}

pub fn page_too_large() -> String {
    format!("the page is larger than {}", megabytes(PAGE_BYTES))
}

pub fn file_too_large() -> String {
    format!("the file is larger than {}", megabytes(FILE_BYTES))
}
