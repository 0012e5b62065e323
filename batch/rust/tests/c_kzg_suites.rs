//! c-kzg's reference tests, where PAIRLANE_PUBLIC_VECTORS or ../shared/vectors/public has them.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use c_kzg::{Blob, Bytes32, Bytes48, Cell, Error};
use pairlane::c_kzg::{ethereum_kzg_settings, KzgSettings};
use serde_json::{json, Value};

use crate::kzg::named_blob;
use crate::vectors::from_hex;

fn one<T>(field: &Value, read: fn(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    read(&from_hex(field.as_str().unwrap()))
}

fn list<T>(field: &Value, read: fn(&[u8]) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    field.as_array().unwrap().iter().map(|item| one(item, read)).collect()
}

fn text(bytes: &[u8]) -> Value {
    format!("0x{}", hex::encode(bytes)).into()
}

fn answer(settings: &KzgSettings, function: &str, input: &Value) -> Result<Value, Error> {
    let blob = || one(&input["blob"], Blob::from_bytes).map(Box::new);
    let point = |name| one(&input[name], Bytes48::from_bytes);
    let points = |name| list(&input[name], Bytes48::from_bytes);
    let scalar = |name| one(&input[name], Bytes32::from_bytes);
    let cells = || list(&input["cells"], Cell::from_bytes);
    let indices = || serde_json::from_value::<Vec<u64>>(input["cell_indices"].clone()).unwrap();
    let cell_texts = |cells: &[Cell]| cells.iter().map(|cell| text(&cell.to_bytes())).collect::<Value>();
    let both = |(cells, proofs): (Box<[Cell; 128]>, Box<[c_kzg::KzgProof; 128]>)| {
        json!([cell_texts(&cells[..]), proofs.iter().map(|proof| text(&proof[..])).collect::<Value>()])
    };
    Ok(match function {
        "blob_to_kzg_commitment" => text(&settings.blob_to_kzg_commitment(&*blob()?)?[..]),
        "compute_kzg_proof" => {
            let (proof, y) = settings.compute_kzg_proof(&*blob()?, &scalar("z")?)?;
            json!([text(&proof[..]), text(&y[..])])
        }
        "verify_kzg_proof" => settings
            .verify_kzg_proof(&point("commitment")?, &scalar("z")?, &scalar("y")?, &point("proof")?)?
            .into(),
        "verify_blob_kzg_proof" => {
            settings.verify_blob_kzg_proof(&*blob()?, &point("commitment")?, &point("proof")?)?.into()
        }
        "compute_cells" => cell_texts(&settings.compute_cells(&*blob()?)?[..]),
        "compute_cells_and_kzg_proofs" => both(settings.compute_cells_and_kzg_proofs(&*blob()?)?),
        "recover_cells_and_kzg_proofs" => both(settings.recover_cells_and_kzg_proofs(&indices(), &cells()?)?),
        "verify_cell_kzg_proof_batch" => settings
            .verify_cell_kzg_proof_batch(&points("commitments")?, &indices(), &cells()?, &points("proofs")?)?
            .into(),
        _ => panic!("there is no function {function}"),
    })
}

fn run_suites(folder: PathBuf) {
    let settings = KzgSettings::load_trusted_setup_file(&folder.join("trusted_setup.txt"), 0).unwrap();
    let xz = Command::new("xz").arg("-dc").arg(folder.join("blobs_and_cells.jsonl.xz")).output().unwrap();
    assert!(xz.status.success());
    let lines = fs::read_to_string(folder.join("verify_kzg_proof.jsonl")).unwrap()
        + &String::from_utf8(xz.stdout).unwrap();
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let function = case["function"].as_str().unwrap_or("verify_kzg_proof");
        assert!(
            answer(&settings, function, &case["input"]).unwrap_or(Value::Null) == case["output"],
            "{}",
            case["name"]
        );
    }
    assert!(lines.lines().count() > 200);
    println!("{} of c-kzg's cases passed", lines.lines().count());
}

#[test]
fn the_reference_suites_pass() {
    let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/vectors/public");
    let folder =
        PathBuf::from(env::var_os("PAIRLANE_PUBLIC_VECTORS").unwrap_or(beside.into())).join("c-kzg-4844");
    if folder.exists() {
        // c-kzg's blobs are values, and a build without optimisation makes many copies of them.
        std::thread::Builder::new()
            .stack_size(16 << 20)
            .spawn(|| run_suites(folder))
            .unwrap()
            .join()
            .unwrap();
    } else {
        println!("skipped: there is no {}", folder.display());
    }
}

#[test]
fn a_batch_gets_one_verdict_and_an_error_outranks_a_false_item() {
    let settings = ethereum_kzg_settings(0);
    let blobs: Vec<_> = ["a", "b"].iter().map(|name| Blob::from_bytes(&named_blob(name)).unwrap()).collect();
    let commit = |blob| settings.blob_to_kzg_commitment(blob).unwrap().to_bytes();
    let commitments: Vec<_> = blobs.iter().map(commit).collect();
    let prove = |k: usize| settings.compute_blob_kzg_proof(&blobs[k], &commitments[k]).unwrap().to_bytes();
    let verify = |proofs: &[Bytes48]| settings.verify_blob_kzg_proof_batch(&blobs, &commitments, proofs);
    assert!(verify(&[prove(0), prove(1)]).unwrap());
    assert!(!verify(&[prove(1), prove(1)]).unwrap());
    assert!(matches!(verify(&[prove(1), Bytes48::default()]), Err(Error::CError(_))));
    assert!(matches!(verify(&[prove(0)]), Err(Error::MismatchLength(_))));
    assert!(settings.verify_blob_kzg_proof_batch(&[], &[], &[]).unwrap());
}
