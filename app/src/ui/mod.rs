//! The parts that every page is built from.

mod badges;
mod dialog;
mod dom;
mod form;
mod icon;
mod publish;
mod request;
mod session;
mod states;
mod title;

pub use badges::PublicationBadge;
pub use dialog::{Dialog, FormDialog};
pub use dom::{
    Debounce, chosen_file_size, focus_soon, focus_then, form_data, leave_for, local_path, reveal_soon,
};
pub use form::{Checkbox, Labelled, Select, TextInput, options_of};
pub use icon::{Glyph, Icon, IconButton, Logo};
pub use publish::{Checks, Lines, PublishDialog};
pub use request::{Request, message_for, message_outside};
pub use session::{Session, Toasts};
pub use states::{Alert, EmptyState, loaded};
pub use title::PageTitle;

/// A message as a sentence on its own: messages start in lower case, to follow a field's name.
pub fn sentence(message: &str) -> String {
    let mut chars = message.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// `1 action`, `2 actions`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 {
        ""
    } else if noun.ends_with("ch") {
        "es"
    } else {
        "s"
    };
    format!("{count} {noun}{ending}")
}
