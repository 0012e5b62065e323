//! Times pairlane's own crate, on the rows of runner-verify: `runner-crate FILE WORKLOAD BATCH`.

use std::sync::mpsc;

use pairlane::bls::min_pk::{Item, PublicKey};
use pairlane::bls::Suite;
use pairlane::{bn254, Batcher, Encoding, Engine, Options, Verdict};
use runner_rust::{read_arguments, serve, Result, Row};

fn text(verdict: Verdict) -> String {
    verdict.is_ok().to_string()
}

/// Each row has a thread, which verifies it whenever it is told to.
fn serve_crowd(rows: Vec<Row>, options: &Options) -> Result<()> {
    let batcher: &Batcher = Box::leak(Batcher::new(options)?.into());
    let (answer, answers) = mpsc::channel();
    let mut starts = Vec::new();
    for row in rows {
        let (key, answer) = (PublicKey::from_bytes(&row[0])?, answer.clone());
        let (start, started) = mpsc::channel();
        starts.push(start);
        std::thread::spawn(move || {
            started.iter().try_for_each(|()| {
                let item = Item::new(&key, &row[1], &row[2]);
                answer.send(batcher.verify_bls(&item, &Suite::default()).wait())
            })
        });
    }
    let pass = || {
        let started = starts.iter().flat_map(|start| start.send(())).count();
        answers.iter().take(started).collect()
    };
    serve(pass, text)
}

fn main() -> Result<()> {
    let (rows, workload, batch) = read_arguments()?;
    let mut options = Options::default();
    if workload == "crowd" {
        options.threads = 2;
        return serve_crowd(rows, &options);
    }
    options.threads = 1;
    let engine = Engine::new(&options)?;
    let verify = |some: &[Row]| {
        if workload == "check" {
            let jobs = some
                .iter()
                .map(|row| bn254::Job::pairs([(&row[0], &row[1]), (&row[2], &row[3])]));
            return engine.check_randomized(&jobs.collect::<Vec<_>>(), Encoding::Standard);
        }
        let items = some.iter().map(|row| Item::new(&row[0], &row[1], &row[2]));
        engine.verify_bls(&items.collect::<Vec<_>>(), &Suite::default())
    };
    serve(|| rows.chunks(batch).flat_map(verify).collect(), text)
}
