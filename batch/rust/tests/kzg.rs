use pairlane::kzg::{BlobProof, CellProof, Opening, Setup};
use pairlane::{Batcher, Engine, ErrorKind, Options};
use sha2::{Digest, Sha256};

use crate::vectors::{expect_verdicts, expected, kind, rows};

const ETHEREUM: &Setup = &Setup::ethereum();

/// As tests/support/blobs.hpp makes it.
pub fn named_blob(name: &str) -> Vec<u8> {
    let element = |i| {
        let mut hash = Sha256::digest(format!("{name} {i}"));
        hash[0] &= 0x3f;
        hash
    };
    (0..4096).flat_map(element).collect()
}

#[test]
fn openings_get_their_verdicts() {
    let rows = rows("kzg/openings.txt");
    let items: Vec<_> = rows
        .iter()
        .map(|row| Opening {
            commitment: &row.fields[0],
            z: &row.fields[1],
            y: &row.fields[2],
            proof: &row.fields[3],
        })
        .collect();
    expect_verdicts(&Engine::shared().verify_kzg_proof_batch(&items, ETHEREUM), expected(&rows));
    let batcher = Batcher::new(&Options::default()).unwrap();
    let verdicts: Vec<_> = items.iter().map(|item| batcher.verify_kzg_proof(item, ETHEREUM).wait()).collect();
    expect_verdicts(&verdicts, expected(&rows));
}

#[test]
fn blobs_and_cells_are_go_eth_kzgs() {
    let (engine, batcher) = (Engine::shared(), Batcher::new(&Options::default()).unwrap());
    let row = &rows("kzg/blobs.txt")[0];
    let [commitment, proof, z, proof_at_z, y] = &row.fields[..] else { panic!() };
    let blob = &named_blob(&row.label);

    let commitments = engine.blob_to_kzg_commitment(&[&blob[1..], blob], ETHEREUM);
    assert_eq!(kind(commitments[0].clone()), Some(ErrorKind::BadLength));
    assert_eq!(commitments[1].as_ref().unwrap()[..], commitment[..]);
    assert_eq!(
        engine.compute_blob_kzg_proof(&[(blob, commitment)], ETHEREUM).remove(0).unwrap()[..],
        proof[..]
    );
    let opened = engine.compute_kzg_proof(&[(blob, z)], ETHEREUM).remove(0).unwrap();
    assert_eq!((&opened.0[..], &opened.1[..]), (&proof_at_z[..], &y[..]));

    let all = engine.compute_cells_and_kzg_proofs(&[blob], ETHEREUM).remove(0).unwrap();
    assert_eq!(hex::encode(Sha256::digest([all.cells.concat(), all.proofs.concat()].concat())), row.expected);
    assert!(engine.compute_cells(&[blob]).remove(0).unwrap() == all.cells);
    let half: Vec<_> = (0..).zip(&all.cells).skip(1).step_by(2).collect();
    assert!(engine.recover_cells_and_kzg_proofs(&[half], ETHEREUM).remove(0).unwrap() == all);

    let blobs = [BlobProof { blob, commitment, proof }, BlobProof { blob, commitment, proof: proof_at_z }];
    expect_verdicts(&engine.verify_blob_kzg_proof_batch(&blobs, ETHEREUM), ["true", "false"]);
    expect_verdicts(
        &blobs.map(|item| batcher.verify_blob_kzg_proof(&item, ETHEREUM).wait()),
        ["true", "false"],
    );
    let cells = [9, 8, u64::MAX].map(|index| CellProof {
        commitment,
        index,
        cell: &all.cells[9],
        proof: &all.proofs[9],
    });
    let verdicts = ["true", "false", "error:bad_input"];
    expect_verdicts(&engine.verify_cell_kzg_proof_batch(&cells, ETHEREUM), verdicts);
    expect_verdicts(&cells.map(|item| batcher.verify_cell_kzg_proof(&item, ETHEREUM).wait()), verdicts);
}

#[test]
fn a_bad_setup_says_why() {
    let error = Setup::read(Engine::shared(), br#"{"g1_lagrange": []}"#).unwrap_err();
    assert_eq!(error.to_string(), "the setup's \"g1_lagrange\" must be a list of 4096 points");
}
