use std::io::{IsTerminal, Write};

use clap::Subcommand;
use trowel_model::grid::{Query, TableId};
use trowel_model::{Choice, FieldChange, Role, Status};
use trowel_service::{Actor, Service};

use super::{CliError, Common, Outcome};

#[derive(Subcommand)]
pub enum User {
    /// Add a user. The password comes from TROWEL_PASSWORD, a prompt, or standard input
    #[command(alias = "create")]
    Add {
        name: String,
        /// viewer, editor or admin
        #[arg(long, env = "TROWEL_ROLE", default_value = "viewer", value_parser = Role::parse)]
        role: Role,
    },
    /// Print each user's name, role and status, separated by tabs
    List,
    /// Set a new password, which ends the user's sessions
    Password { name: String },
    /// Make a user a viewer, an editor or an admin
    Role {
        name: String,
        #[arg(value_parser = Role::parse)]
        role: Role,
    },
    /// Keep a user from logging in
    Disable { name: String },
    /// Let a disabled user log in again
    Enable { name: String },
    /// Remove a user
    Remove { name: String },
}

const OPERATOR: &Actor = &Actor::Operator;

impl User {
    pub async fn run(self, common: &Common) -> Result<Outcome, CliError> {
        let service = if matches!(self, Self::Add { .. }) {
            common.open().await?
        } else {
            common.open_existing().await?
        };
        match self {
            Self::Add { name, role } => {
                let fields = [
                    FieldChange::set("name", name),
                    FieldChange::set("role", role),
                    FieldChange::set("password", password()?),
                ];
                let user = service.create_user(OPERATOR, &fields).await?;
                eprintln!("Added the {} “{}”.", user.role, user.name);
            }
            Self::List => list(&service).await?,
            Self::Password { name } => change(&service, &name, "password", password).await?,
            Self::Role { name, role } => change(&service, &name, "role", || Ok(role)).await?,
            Self::Disable { name } => change(&service, &name, "status", || Ok(Status::Disabled)).await?,
            Self::Enable { name } => change(&service, &name, "status", || Ok(Status::Active)).await?,
            Self::Remove { name } => {
                service.remove_users(OPERATOR, &[service.user_named(OPERATOR, &name).await?.id]).await?;
                eprintln!("Removed “{name}”.");
            }
        }
        service.close().await;
        Ok(Outcome::Success)
    }
}

/// Asks for the value only once the user is known to exist.
async fn change<T: ToString>(
    service: &Service,
    name: &str,
    field: &str,
    value: impl FnOnce() -> Result<T, CliError>,
) -> Result<(), CliError> {
    let user = service.user_named(OPERATOR, name).await?;
    service.change_user(OPERATOR, user.id, &[FieldChange::set(field, value()?)]).await?;
    eprintln!("Changed the {field} of “{}”.", user.name);
    Ok(())
}

async fn list(service: &Service) -> Result<(), CliError> {
    for row in service.grid_rows(OPERATOR, TableId::Users, &Query::default()).await? {
        let line = ["name", "role", "status"].map(|key| row.cell(TableId::Users.table(), key)).join("\t");
        writeln!(std::io::stdout(), "{line}").map_err(CliError::output)?;
    }
    Ok(())
}

/// Never an option: other users of the machine can read a command line.
fn password() -> Result<String, CliError> {
    let unreadable = |cause| CliError::io("the password could not be read")(cause);
    if let Ok(password) = std::env::var("TROWEL_PASSWORD") {
        return Ok(password);
    }
    if !std::io::stdin().is_terminal() {
        return std::io::stdin().lines().next().unwrap_or(Ok(String::new())).map_err(unreadable);
    }
    let password = rpassword::prompt_password("Password: ").map_err(unreadable)?;
    match rpassword::prompt_password("The same again: ").map_err(unreadable)? == password {
        true => Ok(password),
        false => Err(CliError::Call("the two passwords differ".into())),
    }
}
