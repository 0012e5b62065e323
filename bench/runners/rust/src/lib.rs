//! What both runners do. bench/README.md has the protocol.

use std::error::Error;
use std::time::Instant;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;
pub type Row = Vec<Vec<u8>>;

/// The rows of FILE, then KIND and BATCH.
pub fn read_arguments() -> Result<(Vec<Row>, String, usize)> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, file, kind, batch] = &arguments[..] else {
        return Err("expected FILE KIND BATCH".into());
    };
    let rows = std::fs::read_to_string(file)?
        .lines()
        .map(|line| line.split_whitespace().map(hex::decode).collect())
        .collect::<std::result::Result<_, _>>()?;
    Ok((rows, kind.clone(), batch.parse()?))
}

/// Prints the answers of one untimed pass, then times passes on request until input ends.
pub fn serve<T>(pass: impl Fn() -> Vec<T>, text: impl Fn(T) -> String) -> Result<()> {
    for answer in pass() {
        println!("{}", text(answer));
    }
    for request in std::io::stdin().lines() {
        let window: f64 = request?.parse()?;
        let (start, mut done) = (Instant::now(), 0);
        while done == 0 || start.elapsed().as_secs_f64() < window {
            done += pass().len();
        }
        println!("{}", start.elapsed().as_secs_f64() / done as f64);
    }
    Ok(())
}
