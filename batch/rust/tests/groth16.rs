use pairlane::bls12_381::Bls12381;
use pairlane::bn254::Bn254;
use pairlane::groth16::{Format, Hash, Key, KeyOptions, Proof};
use pairlane::{Batcher, Engine, ErrorKind, Options};
use serde_json::Value;

use crate::vectors::{expect_verdicts, kind, read};

fn snarkjs_key(content: &[u8]) -> pairlane::Result<Key> {
    Key::read::<Bn254>(Engine::shared(), Format::Snarkjs, content)
}

#[test]
fn snarkjs_proofs_get_their_verdicts() {
    let key = snarkjs_key(&[b"\xef\xbb\xbf", &read("groth16/snarkjs-bn254.key.json")[..]].concat()).unwrap();
    let lines = String::from_utf8(read("groth16/snarkjs-bn254.jsonl")).unwrap();
    let jobs: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let files: Vec<_> =
        jobs.iter().map(|job| (job["proof"].to_string(), job["publicSignals"].to_string())).collect();
    let proofs: Vec<_> = files
        .iter()
        .map(|(proof, inputs)| Proof { proof: proof.as_bytes(), inputs: Some(inputs.as_bytes()) })
        .collect();
    let expected: Vec<_> = jobs.iter().map(|job| job["expected"].to_string().replace('"', "")).collect();
    expect_verdicts(&Engine::shared().verify_groth16(&proofs, &key), expected.iter().map(String::as_str));

    // Numbers of 77 digits are not rounded.
    let bare = files[0].1.replace('"', "");
    let proof = Proof { inputs: Some(bare.as_bytes()), ..proofs[0] };
    assert!(bare.len() > 70 && Engine::shared().verify_groth16(&[proof], &key) == [Ok(())]);
}

#[test]
fn binary_proofs_are_verified_by_a_batcher_after_their_key_is_gone() {
    let batcher = Batcher::new(&Options::default()).unwrap();
    for (format, name) in [(Format::Gnark, "gnark"), (Format::Arkworks, "arkworks")] {
        let file = |kind| read(&format!("groth16/{name}-bls12-381.compressed.{kind}"));
        let key = Key::read::<Bls12381>(Engine::shared(), format, &file("key")).unwrap();
        let (proof, mut inputs) = (file("proof"), file("public"));
        let first = batcher.verify_groth16(&Proof { proof: &proof, inputs: Some(&inputs) }, &key);
        let middle = inputs.len() - 16;
        inputs[middle] ^= 1;
        let second = batcher.verify_groth16(&Proof { proof: &proof, inputs: Some(&inputs) }, &key);
        drop(key);
        expect_verdicts(&[first.wait(), second.wait()], ["true", "false"]);
    }
}

#[test]
fn commitments_get_gnarks_verdicts() {
    for line in String::from_utf8(read("groth16/gnark-bn254.circuits.jsonl")).unwrap().lines() {
        let circuit: Value = serde_json::from_str(line).unwrap();
        let mut options = KeyOptions::default();
        options.hash = match circuit["hash"].as_str().unwrap() {
            "sha256" => Hash::Sha256,
            "keccak256" => Hash::Keccak256,
            _ => Hash::Rfc9380,
        };
        let content = circuit["json"]["key"].to_string();
        let key =
            Key::read_with::<Bn254>(Engine::shared(), Format::Gnark, content.as_bytes(), &options).unwrap();
        for job in circuit["jobs"].as_array().unwrap() {
            let file = job.to_string().into_bytes();
            let verdicts = Engine::shared().verify_groth16(&[Proof { proof: &file, inputs: None }], &key);
            expect_verdicts(&verdicts, job["expected"].as_str());
        }
        let proof = circuit["json"]["proof"].to_string().into_bytes();
        let witness = br#"{"Z": "0x0", "W": [null, null], "X": [-3, 100003]}"#;
        expect_verdicts(
            &Engine::shared().verify_groth16(&[Proof { proof: &proof, inputs: Some(witness) }], &key),
            ["false"],
        );
    }
}

#[test]
fn json_is_read_as_strictly_as_the_library_does() {
    let message = |content: &str| snarkjs_key(content.as_bytes()).unwrap_err().to_string();
    assert_eq!(message(""), "the key is not JSON at column 1: it ends too soon");
    assert_eq!(message("{\"a\": [1,\n }"), "the key is not JSON at its line 2, column 2: unexpected '}'");
    assert_eq!(message("{} x"), "the key is not JSON at column 4: unexpected 'x'");
    assert!(message("{\"a\": [1").contains("ends too soon"));
    assert!(message(r#"{"protocol": "groth16", "protocol": "groth16"}"#).contains("given twice"));
    assert_eq!(kind(snarkjs_key(("[".repeat(99) + &"]".repeat(99)).as_bytes())), Some(ErrorKind::TooLarge));
}

#[test]
fn a_forgeable_key_must_be_asked_for() {
    let mut key: Value = serde_json::from_slice(&read("groth16/snarkjs-bn254.key.json")).unwrap();
    key["vk_delta_2"] = key["vk_gamma_2"].clone();
    let content = key.to_string().into_bytes();
    assert_eq!(kind(snarkjs_key(&content)), Some(ErrorKind::BadInput));
    let mut options = KeyOptions::default();
    options.allow_forgeable = true;
    assert!(Key::read_with::<Bn254>(Engine::shared(), Format::Snarkjs, &content, &options).is_ok());
}
