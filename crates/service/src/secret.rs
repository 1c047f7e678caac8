use sha2::{Digest, Sha256};

/// 192 random bits.
pub fn random_token() -> String {
    hex::encode(rand::random::<[u8; 24]>())
}

/// What is stored in place of a token, so that a copy of the database opens nothing.
pub fn digest(token: &str) -> String {
    hex::encode(Sha256::digest(token))
}
