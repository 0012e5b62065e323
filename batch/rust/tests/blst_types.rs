use pairlane::bls::{min_pk, min_sig, Suite};
use pairlane::ErrorKind;

use crate::vectors::{kind, rows};

macro_rules! crosses {
    ($test:ident, $variant:ident) => {
        #[test]
        fn $test() {
            let theirs = blst::$variant::SecretKey::key_gen(&[3; 32], &[]).unwrap();
            let ours = $variant::SecretKey::try_from(&theirs).unwrap();
            let signature = ours.sign(b"message", &Suite::new(b"tag"));
            assert_eq!((&theirs.sk_to_pk()).try_into(), Ok(ours.public_key()));
            assert_eq!((&theirs.sign(b"message", b"tag", &[])).try_into(), Ok(signature));
            let key = blst::$variant::PublicKey::from(&ours.public_key());
            let verdict =
                blst::$variant::Signature::from(&signature).verify(true, b"message", b"tag", &[], &key, true);
            assert_eq!(verdict, blst::BLST_ERROR::BLST_SUCCESS);
        }
    };
}

crosses!(keys_in_g1_cross_both_ways, min_pk);
crosses!(keys_in_g2_cross_both_ways, min_sig);

#[test]
fn a_point_that_blst_has_not_validated_is_validated() {
    let rows = rows("bls12-381.check.txt");
    let outside = rows.iter().find(|row| row.label.starts_with("G1 outside")).unwrap();
    let theirs = blst::min_pk::PublicKey::deserialize(&outside.fields[0]).unwrap();
    assert_eq!(kind(min_pk::PublicKey::try_from(&theirs)), Some(ErrorKind::NotInSubgroup));
}
