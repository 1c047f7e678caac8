use trowel_model::{Failure, Role, User};

/// Who asks for a use case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Actor {
    Stranger,
    User(User),
    /// Whoever runs the `trowel` command, and so holds the database itself.
    Operator,
}

impl Actor {
    pub fn require(&self, role: Role) -> Result<(), Failure> {
        match self {
            Self::Stranger => Err(Failure::LoggedOut),
            Self::User(user) if user.role < role => Err(Failure::Forbidden(role)),
            Self::User(_) | Self::Operator => Ok(()),
        }
    }

    pub fn user(&self) -> Option<&User> {
        if let Self::User(user) = self { Some(user) } else { None }
    }

    /// As the audit log has it.
    pub(crate) fn name(&self) -> &str {
        self.user().map_or("(command line)", |user| &user.name)
    }
}
