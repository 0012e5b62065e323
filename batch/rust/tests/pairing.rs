use std::time::Duration;

use pairlane::bls12_381::{self, Bls12381};
use pairlane::bn254::{self, Bn254};
use pairlane::{Batcher, Curve, Encoding, Engine, ErrorKind, Job, Msm, Options, Pending, Point, G1, G2};

use crate::vectors::{expect_verdicts, expected, from_hex, kind, rows, text, Row};

fn jobs<C: Curve>(rows: &[Row]) -> Vec<Job<'_, C>> {
    rows.iter().map(|row| Job::pairs(row.fields.chunks(2).map(|pair| (&pair[0], &pair[1])))).collect()
}

fn products_and_checks<C: Curve>(curve: &str) {
    let (engine, batcher) = (Engine::shared(), Batcher::new(&Options::default()).unwrap());
    let products = rows(&format!("{curve}.product.txt"));
    let values = engine.product(&jobs::<C>(&products), Encoding::Standard);
    assert!(values.iter().map(|value| text(value, |gt| hex::encode(gt.as_bytes()))).eq(expected(&products)));

    let checks = rows(&format!("{curve}.check.txt"));
    let jobs = jobs::<C>(&checks);
    expect_verdicts(&engine.check(&jobs, Encoding::Standard), expected(&checks));
    expect_verdicts(&engine.check_randomized(&jobs, Encoding::Standard), expected(&checks));
    for submit in [Batcher::check::<C>, Batcher::check_randomized::<C>] {
        let pending: Vec<_> = jobs.iter().map(|job| submit(&batcher, job, Encoding::Standard)).collect();
        expect_verdicts(&pending.into_iter().map(Pending::wait).collect::<Vec<_>>(), expected(&checks));
    }
}

#[test]
fn products_and_checks_are_the_known_ones() {
    products_and_checks::<Bn254>("bn254");
    products_and_checks::<Bls12381>("bls12-381");
}

fn sums<P: Point + std::fmt::Debug>(file: &str, group: &str) {
    let engine = Engine::shared();
    for row in rows(file).iter().filter(|row| row.label.starts_with(group)) {
        let encoded: Vec<_> = row.fields.iter().step_by(2).collect();
        let points: Vec<P> =
            engine.decode(&encoded, Encoding::Standard).into_iter().map(Result::unwrap).collect();
        let scalars = row.fields.iter().skip(1).step_by(2).map(|scalar| scalar[..].try_into().unwrap());
        let calldata = row.fields.concat();
        let jobs = [Msm::terms(points.iter().zip(scalars)), Msm::packed(&calldata)];
        let sum = from_hex(&row.expected);
        let point = engine.decode::<P>(&[&sum], Encoding::Standard).remove(0);
        assert_eq!(engine.msm(&jobs), [point.clone(), point]);
        assert_eq!(engine.msm_encoded(&jobs[1..], Encoding::Standard), [Ok(sum)]);
    }
}

#[test]
fn multiplications_are_gnark_cryptos() {
    sums::<G1<Bn254>>("bn254.msm.txt", "g1");
    sums::<G2<Bn254>>("bn254.msm.txt", "g2");
    sums::<G1<Bls12381>>("bls12-381.msm.txt", "g1");
    sums::<G2<Bls12381>>("bls12-381.msm.txt", "g2");
}

#[test]
fn points_are_encoded_as_gnark_does() {
    for row in rows("bn254.gnark.txt").iter().filter(|row| row.label.starts_with("g2")) {
        let point = bn254::G2::decode(&row.fields[0], Encoding::Gnark).unwrap();
        assert_eq!(hex::encode(point.as_bytes()), row.expected);
        assert_eq!(point.is_infinity(), row.label.ends_with("infinity"));
        let write = if row.label.contains("uncompressed") { G2::encode } else { G2::compress };
        assert_eq!(write(&point, Encoding::Gnark).unwrap(), row.fields[0]);
    }
    assert_eq!(kind(bn254::G1::generator().compress(Encoding::Standard)), Some(ErrorKind::InvalidArgument));
    assert_eq!(kind(bn254::G1::generator().encode(Encoding::Eip2537)), Some(ErrorKind::InvalidArgument));
    assert_eq!(bls12_381::G1::generator().encode(Encoding::Eip2537).unwrap().len(), 128);
}

#[test]
fn points_add_and_pair() {
    let (p, q) = (bls12_381::G1::generator(), bls12_381::G2::generator());
    assert_eq!([p, p, p].iter().sum::<G1<_>>() - p, p + p);
    assert_ne!(p + p, p);
    assert_eq!(p + -p, G1::infinity());
    assert!((q - q).is_infinity() && !q.is_infinity());
    let (twice_p, minus_twice_q) = (p + p, -(q + q));
    let jobs = [Job::pairs([(&twice_p, &q), (&p, &minus_twice_q)]), Job::pairs([(&p, &q)])];
    expect_verdicts(&Engine::shared().check(&jobs, Encoding::Eip2537), ["true", "false"]);
}

#[test]
fn an_error_names_its_place() {
    let job = bn254::Job::pairs([(&[0; 64][..], &[0; 128][..]), (&[0; 64], &[1; 128])]);
    let error = Engine::shared().check(&[job], Encoding::Standard).remove(0).unwrap_err();
    assert_eq!((error.kind(), error.pair(), error.group()), (ErrorKind::NotOnCurve, Some(1), Some(2)));
    assert_eq!(error.to_string(), "pair 2: the G2 point is not on the curve");
}

#[test]
fn misuse_fails_every_job() {
    let job = bn254::Job::packed(&[]);
    let batcher = Batcher::new(&Options::default()).unwrap();
    let mut verdicts = Engine::shared().check(&[job.clone(), job.clone()], Encoding::Eip2537);
    verdicts.push(batcher.check(&job, Encoding::Eip2537).wait());
    assert_eq!(verdicts.into_iter().map(kind).collect::<Vec<_>>(), [Some(ErrorKind::InvalidArgument); 3]);
    assert!(Engine::shared().check::<Bn254>(&[], Encoding::Standard).is_empty());

    let mut options = Options::default();
    assert!(Batcher::with_max_delay(&options, Duration::MAX).is_err());
    options.backend = Some("avx3".into());
    assert!(Engine::new(&options).unwrap_err().to_string().contains("portable"));
}

#[test]
fn a_verdict_can_be_awaited_or_dropped_and_outlives_its_batcher() {
    let batcher = Batcher::with_max_delay(&Options::default(), Duration::from_millis(20)).unwrap();
    let submit = || batcher.check(&bn254::Job::packed(&[0; 192]), Encoding::Standard);
    drop(submit());
    assert_eq!(pollster::block_on(submit()), Ok(()));
    let last = submit();
    drop(batcher);
    assert_eq!(last.wait(), Ok(()));
}
