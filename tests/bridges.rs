//! The output of `log` and `tracing` in the console.

use convar::{Console, Level};
use tracing_subscriber::layer::SubscriberExt;

fn logged(console: &mut Console) -> Vec<(Level, &str)> {
    console.tick(&mut ());
    console.log().map(|line| (line.level, &*line.text)).collect()
}

#[test]
fn log_records_arrive_from_any_thread() {
    let mut console = Console::new();
    log::set_boxed_logger(Box::new(console.logger())).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    std::thread::spawn(|| log::warn!(target: "net", "{} packets lost", 3)).join().unwrap();
    log::debug!("too fine");
    log::error!(target: "chat", "\x1b[2J");
    assert_eq!(
        logged(&mut console),
        [(Level::Warning, "net: 3 packets lost"), (Level::Error, "chat: \\u{1b}[2J")]
    );
}

#[test]
fn tracing_events_arrive_with_their_fields() {
    let mut console = Console::new();
    tracing::subscriber::with_default(
        tracing_subscriber::registry().with(console.logger()),
        || {
            tracing::info!(target: "map", name = "dust", bots = 8, "loaded");
            tracing::error!(target: "map", "no exit");
        },
    );
    assert_eq!(
        logged(&mut console),
        [(Level::Info, "map: loaded name=\"dust\" bots=8"), (Level::Error, "map: no exit")]
    );
}
