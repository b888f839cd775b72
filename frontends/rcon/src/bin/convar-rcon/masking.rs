//! Finds and masks the secret in a line that is being typed. Only the server knows which names
//! are secrets, so it is queried about once for each word.

use std::io::ErrorKind;

use convar_rcon::Client;
use unicode_width::UnicodeWidthChar;

#[derive(Default)]
enum ServerState {
    #[default]
    Available,
    Unsupported,
    Disconnected,
}

#[derive(Default)]
pub struct Masker {
    server_state: ServerState,
    last_query: String,
    /// The character index of the secret in `last_query`.
    last_answer: Option<usize>,
}

impl Masker {
    /// Splits `line` into the part that may be displayed and the secret, which may be empty.
    pub fn split_secret<'a>(&mut self, client: &mut Client, line: &'a str) -> (&'a str, &'a str) {
        // Whether the last word is masked depends only on the text before it, so a placeholder
        // replaces the word, and typing within it repeats the cached query.
        let prefix = line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let query = format!("{prefix}x");
        if query != self.last_query {
            self.last_answer = self.find_secret(client, &query);
            self.last_query = query;
        }
        let secret_start = self.last_answer.and_then(|index| line.char_indices().nth(index));
        line.split_at(secret_start.map_or(line.len(), |(offset, _)| offset))
    }

    /// Returns `line` with one `*` for each column of the secret, because rustyline positions the
    /// cursor by the width of the unmasked line.
    pub fn mask_line(&mut self, client: &mut Client, line: &str) -> String {
        let (visible, secret) = self.split_secret(client, line);
        let mask_char = |c: char| c.width().map_or_else(|| c.into(), |width| "*".repeat(width));
        visible.to_owned() + &secret.chars().map(mask_char).collect::<String>()
    }

    /// If the query fails, everything after the first word counts as secret.
    fn find_secret(&mut self, client: &mut Client, query: &str) -> Option<usize> {
        if let ServerState::Available = self.server_state {
            match client.count_visible_chars(query) {
                Ok(Some(count)) => return (count < query.chars().count()).then_some(count),
                Ok(None) => self.server_state = ServerState::Unsupported,
                Err(error) if error.kind() == ErrorKind::InvalidInput => {}
                Err(_) => self.server_state = ServerState::Disconnected,
            }
        }
        match self.server_state {
            ServerState::Unsupported => None,
            _ => query.chars().position(|c| !c.is_alphanumeric() && c != '_'),
        }
    }
}
