use serde::{Deserialize, Serialize};

use crate::choice::choices;

choices! {
    /// Each role can do all that the roles before it can.
    Role {
        Viewer = "viewer", "Viewer";
        Editor = "editor", "Editor";
        Admin = "admin", "Admin";
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct User {
    pub id: i64,
    pub name: String,
    pub role: Role,
}
