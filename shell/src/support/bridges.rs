//! Brings the output of `log` and `tracing` into the console.

#[cfg(feature = "log")]
mod from_log {
    use crate::support::log::{Level, Logger};

    /// Install it with `log::set_boxed_logger`. `log::set_max_level` says how much gets through.
    impl log::Log for Logger {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }

        fn log(&self, record: &log::Record) {
            let level = match record.level() {
                log::Level::Error => Level::Error,
                log::Level::Warn => Level::Warning,
                _ => Level::Info,
            };
            Logger::log(self, level, format_args!("{}: {}", record.target(), record.args()));
        }

        fn flush(&self) {}
    }
}

#[cfg(feature = "tracing")]
mod from_tracing {
    use std::fmt::{Debug, Write};

    use tracing_core::{Event, Field, Subscriber};
    use tracing_subscriber::layer::{Context, Layer};

    use crate::support::log::{Level, Logger};

    /// Logs each event as `target: message field=value`. Spans are left out.
    impl<S: Subscriber> Layer<S> for Logger {
        fn on_event(&self, event: &Event, _: Context<S>) {
            let level = match *event.metadata().level() {
                tracing_core::Level::ERROR => Level::Error,
                tracing_core::Level::WARN => Level::Warning,
                _ => Level::Info,
            };
            let mut text = format!("{}:", event.metadata().target());
            event.record(&mut |field: &Field, value: &dyn Debug| {
                let _ = match field.name() {
                    "message" => write!(text, " {value:?}"),
                    name => write!(text, " {name}={value:?}"),
                };
            });
            self.log(level, text);
        }
    }
}
