mod login;
mod password;
mod sessions;
mod users;

pub use login::Login;
pub use sessions::Sessions;
