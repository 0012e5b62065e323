use pairlane::bls::min_pk::{self, MinPk};
use pairlane::bls::min_sig::MinSig;
use pairlane::bls::{bn254, Hash, Item, PublicKey, Scheme, SecretKey, Signature, Signing, Suite, Variant};
use pairlane::{Batcher, Encoding, Engine, ErrorKind, Options, Weights};

use crate::vectors::{expect_verdicts, expected, from_hex, kind, rows};

fn signs_as_blst<V: Signing>(group: &str) {
    for row in rows("bls/signing.txt").iter().filter(|row| row.label.starts_with(group)) {
        let [seed, info, message, secret, key, signature, proof] = &row.fields[..] else { panic!() };
        let mut suite = Suite::default();
        suite.scheme = Some(match &row.label[3..] {
            "basic" => Scheme::Basic,
            "aug" => Scheme::Aug,
            _ => Scheme::Pop,
        });
        let mut bytes = [0; 32];
        SecretKey::<V>::derive(seed, info).unwrap().write_bytes(&mut bytes);
        assert_eq!(bytes[..], secret[..]);
        let secret = SecretKey::<V>::from_bytes(secret).unwrap();
        assert_eq!(secret.public_key().to_bytes().as_ref(), key);
        assert_eq!(secret.sign(message, &suite).to_bytes().as_ref(), signature);
        assert_eq!(secret.prove_possession(), Signature::from_bytes(proof).unwrap());
        assert_eq!(secret.sign(message, &suite).verify(&secret.public_key(), message, &suite), Ok(()));
        expect_verdicts(
            &Engine::shared().verify_possession::<V>([(key, proof), (key, signature)]),
            ["true", "false"],
        );
    }
}

#[test]
fn keys_signatures_and_proofs_are_blsts() {
    signs_as_blst::<MinPk>("g1");
    signs_as_blst::<MinSig>("g2");
}

fn verifies_variants<V: Variant>(group: &str) {
    for row in rows("bls/variants.txt").iter().filter(|row| row.label.starts_with(group)) {
        let (signature, parts) = row.fields.split_last().unwrap();
        let keys: Vec<_> = row.tokens[0].split('+').map(from_hex).collect();
        let item = match parts {
            [_, message] => Item::<V>::fast_aggregate(&keys, message, signature),
            _ if row.tokens.iter().any(|token| token.contains('+')) => continue,
            _ => Item::aggregate(parts.chunks(2).map(|part| (&part[0], &part[1][..])), signature),
        };
        expect_verdicts(&Engine::shared().verify_bls(&[item], &Suite::default()), [row.expected.as_str()]);
    }
}

#[test]
fn aggregates_get_blsts_verdicts() {
    verifies_variants::<MinPk>("g1");
    verifies_variants::<MinSig>("g2");
}

#[test]
fn signatures_on_bn254_get_gnarks_verdicts() {
    let batcher = Batcher::new(&Options::default()).unwrap();
    for row in rows("bls/bn254.txt").iter().filter(|row| row.fields.len() == 3) {
        let mut suite = Suite::default();
        match row.label.split(',').next().unwrap() {
            "keccak256" => suite.hash = Some(Hash::Keccak256),
            "none" => suite.hash = Some(Hash::None),
            "compressed" => suite.encoding = Encoding::Gnark,
            _ => {}
        }
        let keys: Vec<_> = row.tokens[0].split('+').map(from_hex).collect();
        let item = bn254::Item::fast_aggregate(&keys, &row.fields[1], &row.fields[2]);
        let mut verdicts = vec![batcher.verify_bls(&item, &suite).wait()];
        verdicts.extend(Engine::shared().verify_bls(&[item], &suite));
        if keys.len() == 1 && suite.encoding == Encoding::Standard {
            let key = bn254::PublicKey::from_bytes(&keys[0]).unwrap();
            assert_eq!(key.to_bytes()[..], keys[0]);
            verdicts.push(bn254::Signature::from_bytes(&row.fields[2]).unwrap().verify(
                &key,
                &row.fields[1],
                &suite,
            ));
        }
        expect_verdicts(&verdicts, vec![row.expected.as_str(); verdicts.len()]);
    }
}

#[test]
fn an_engine_and_many_threads_of_a_batcher_find_each_bad_signature() {
    let rows = rows("bls/mixed.txt");
    let items: Vec<_> =
        rows.iter().map(|row| min_pk::Item::new(&row.fields[0], &row.fields[1], &row.fields[2])).collect();
    for weights in [Weights::Bits64, Weights::Bits128, Weights::None] {
        let mut options = Options::default();
        options.weights = weights;
        expect_verdicts(
            &Engine::new(&options).unwrap().verify_bls(&items, &Suite::default()),
            expected(&rows),
        );
        let batcher = &Batcher::new(&options).unwrap();
        let verdicts: Vec<_> = std::thread::scope(|scope| {
            let verify = |item| scope.spawn(move || batcher.verify_bls(item, &Suite::default()).wait());
            items
                .iter()
                .map(verify)
                .collect::<Vec<_>>()
                .into_iter()
                .map(|thread| thread.join().unwrap())
                .collect()
        });
        expect_verdicts(&verdicts, expected(&rows));
    }
}

#[test]
fn kept_points_aggregate_and_uncompressed_bytes_need_the_suites_leave() {
    let mut suite = Suite::new(b"a tag of our own");
    let message = [7; 2000];
    let secrets = [(); 3].map(|()| min_pk::SecretKey::generate().unwrap());
    let keys: Vec<_> = secrets.iter().map(SecretKey::public_key).collect();
    let signatures: Vec<_> = secrets.iter().map(|secret| secret.sign(&message, &suite)).collect();
    let (key, signature) = (PublicKey::aggregate(&keys).unwrap(), Signature::aggregate(&signatures).unwrap());
    let items = [
        Item::fast_aggregate(&keys, &message, &signature),
        Item::new(&key, &message, &signature),
        Item::fast_aggregate(&keys[1..], &message, &signature),
        Item::new(&key, &message, signature.point().as_bytes()),
    ];
    expect_verdicts(
        &Engine::shared().verify_bls(&items, &suite),
        ["true", "true", "false", "error:bad_length"],
    );
    suite.uncompressed_signatures = true;
    expect_verdicts(&Engine::shared().verify_bls(&items, &suite), ["true", "true", "false", "true"]);
    assert_eq!(kind(signature.verify(&key, &message, &Suite::default())), Some(ErrorKind::False));
}

#[test]
fn bad_keys_are_refused_and_secrets_are_not_printed() {
    let key = min_pk::SecretKey::generate().unwrap();
    assert_eq!(format!("{key:?}"), "SecretKey { .. }");
    let opposite = min_pk::PublicKey::from_bytes((-*key.public_key().point()).as_bytes()).unwrap();
    assert_eq!(kind(PublicKey::aggregate([&key.public_key(), &opposite])), Some(ErrorKind::BadInput));
    assert_eq!(kind(min_pk::Signature::aggregate([])), Some(ErrorKind::BadInput));
    let infinity = pairlane::bls12_381::G1::infinity().compress(Encoding::Standard).unwrap();
    assert_eq!(kind(min_pk::PublicKey::from_bytes(&infinity)), Some(ErrorKind::BadInput));
    assert_eq!(kind(min_pk::SecretKey::from_bytes(&[0; 32])), Some(ErrorKind::BadInput));
    assert_eq!(kind(min_pk::SecretKey::derive(&[1; 31], &[])), Some(ErrorKind::BadLength));
}
