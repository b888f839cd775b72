//! Commands per second, and what `Server::tick` costs a frame: `cargo bench -p convar-rcon`.

use std::io::{self, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use convar::{Console, console_field};
use convar_rcon::{Client, Options, Packet, Server};

const PASSWORD: &str = "bench";
const WARM_UP: Duration = Duration::from_millis(500);
const MEASURED: Duration = Duration::from_secs(2);
const AT_60_HZ: Duration = Duration::from_micros(16_667);
const UNPACED: Duration = Duration::ZERO;
const COMMAND: &str = "served += 1";

console_field! {
    static SERVED: u64 = 0;
}

/// What a client does until the server goes away.
type Load = fn(SocketAddr) -> io::Result<()>;

fn main() -> io::Result<()> {
    let cases: [(&str, usize, Load, Duration); 9] = [
        ("no client, unpaced", 0, idle, UNPACED),
        ("100 idle, unpaced", 100, idle, UNPACED),
        ("100 idle, 60 Hz", 100, idle, AT_60_HZ),
        ("1 awaiting replies, unpaced", 1, await_replies, UNPACED),
        ("100 awaiting replies, 60 Hz", 100, await_replies, AT_60_HZ),
        ("1 flooding, unpaced", 1, flood, UNPACED),
        ("1 flooding, 60 Hz", 1, flood, AT_60_HZ),
        ("100 flooding, 60 Hz", 100, flood, AT_60_HZ),
        ("100 never reading, 60 Hz", 100, flood_without_reading, AT_60_HZ),
    ];
    println!(
        "{:28}{:>12}{:>14}{:>12}{:>12}",
        "clients", "commands/s", "tick: median", "p99", "max"
    );
    for (name, clients, load, period) in cases {
        let (rate, ticks) = measure(clients, load, period)?;
        let [median, p99, max] = [50, 99, 100].map(|share| ticks[(ticks.len() - 1) * share / 100]);
        println!("{name:28}{rate:12.0}{median:>14.1?}{p99:>12.1?}{max:>12.1?}");
    }
    Ok(())
}

/// Commands per second, and the time of each tick, sorted.
fn measure(clients: usize, load: Load, period: Duration) -> io::Result<(f64, Vec<Duration>)> {
    let mut server = Server::start(PASSWORD, Options { port: 0, ..Options::default() })?;
    let (mut console, address) = (Console::new(), server.address());
    let threads: Vec<_> = (0..clients).map(|_| thread::spawn(move || load(address))).collect();
    while server.connections() < clients {
        server.tick(&mut console, &mut ());
    }
    let mut frames = |length| {
        let (start, mut ticks) = (Instant::now(), Vec::new());
        while start.elapsed() < length {
            let frame = Instant::now();
            server.tick(&mut console, &mut ());
            ticks.push(frame.elapsed());
            thread::sleep(period.saturating_sub(frame.elapsed()));
        }
        ticks
    };
    frames(WARM_UP);
    let (before, start) = (SERVED.get(), Instant::now());
    let mut ticks = frames(MEASURED);
    let rate = (SERVED.get() - before) as f64 / start.elapsed().as_secs_f64();
    server.stop(&mut console, &mut ());
    threads.into_iter().for_each(|thread| drop(thread.join()));
    ticks.sort();
    Ok((rate, ticks))
}

fn logged_in(address: SocketAddr) -> io::Result<TcpStream> {
    let (mut stream, mut bytes) = (TcpStream::connect(address)?, Vec::new());
    Packet { id: 1, kind: Packet::AUTH, body: PASSWORD.as_bytes() }.encode(&mut bytes)?;
    stream.write_all(&bytes).map(|()| stream)
}

fn discard_replies(mut stream: &TcpStream) -> io::Result<()> {
    io::copy(&mut stream, &mut io::sink()).map(drop)
}

fn send_forever(mut stream: &TcpStream) -> io::Result<()> {
    let mut bytes = Vec::new();
    Packet { id: 2, kind: Packet::COMMAND, body: COMMAND.as_bytes() }.encode(&mut bytes)?;
    let batch = bytes.repeat(1_000);
    loop {
        stream.write_all(&batch)?;
    }
}

fn idle(address: SocketAddr) -> io::Result<()> {
    discard_replies(&logged_in(address)?)
}

fn await_replies(address: SocketAddr) -> io::Result<()> {
    let mut client = Client::connect(address, PASSWORD, Duration::from_secs(30))?;
    loop {
        client.run(COMMAND)?;
    }
}

fn flood(address: SocketAddr) -> io::Result<()> {
    let stream = logged_in(address)?;
    thread::scope(|scope| {
        scope.spawn(|| discard_replies(&stream));
        send_forever(&stream)
    })
}

fn flood_without_reading(address: SocketAddr) -> io::Result<()> {
    send_forever(&logged_in(address)?)
}
