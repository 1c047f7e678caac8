use trowel_model::limits;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}, at character {position}")]
pub struct SyntaxError {
    message: String,
    /// From 1.
    position: usize,
}

impl SyntaxError {
    pub fn new(source: &str, byte: usize, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            position: source[..source.floor_char_boundary(byte)].chars().count() + 1,
        }
    }

    pub fn check_length(source: &str) -> Result<(), Self> {
        match source.char_indices().nth(limits::SELECTOR_CHARS) {
            Some((at, _)) => {
                Err(Self::new(source, at, format!("it is longer than {} characters", limits::SELECTOR_CHARS)))
            }
            None => Ok(()),
        }
    }

    pub(super) fn too_deep(source: &str, byte: usize) -> Self {
        Self::new(source, byte, format!("brackets are nested more than {} deep", limits::SELECTOR_DEPTH))
    }

    /// Keeps recursive parsers off the end of the stack.
    pub(super) fn check_nesting(source: &str, has_escapes: bool) -> Result<(), Self> {
        let (mut depth, mut quote) = (0_usize, None);
        let mut chars = source.char_indices();
        while let Some((at, c)) = chars.next() {
            match (quote, c) {
                (Some(_), '\\') if has_escapes => drop(chars.next()),
                (Some(open), c) if c == open => quote = None,
                (None, '"' | '\'') => quote = Some(c),
                (None, '(' | '[') if depth == limits::SELECTOR_DEPTH => {
                    return Err(Self::too_deep(source, at));
                }
                (None, '(' | '[') => depth += 1,
                (None, ')' | ']') => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        Ok(())
    }
}
