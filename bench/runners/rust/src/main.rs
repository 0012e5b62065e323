//! Times rust-eth-kzg: `runner-rust FILE KIND BATCH`. bench/README.md has the protocol.

use runner_rust::{read_arguments, serve, Result, Row};
use rust_eth_kzg::{Cell, DASContext, KZGProof, TrustedSetup, UsePrecomp};

fn fixed<const N: usize>(token: &[u8]) -> &[u8; N] {
    token.try_into().expect("a token has the wrong length")
}

fn column<const N: usize>(rows: &[Row], place: usize) -> Vec<&[u8; N]> {
    rows.iter().map(|row| fixed(&row[place])).collect()
}

fn holds(context: &DASContext, kind: &str, rows: &[Row]) -> bool {
    match (kind, rows) {
        ("blob", [row]) => {
            context.verify_blob_kzg_proof(fixed(&row[0]), fixed(&row[1]), fixed(&row[2]))
        }
        ("blob", _) => {
            context.verify_blob_kzg_proof_batch(column(rows, 0), column(rows, 1), column(rows, 2))
        }
        _ => {
            let indices: Vec<u64> = rows.iter().map(|row| row[1][0].into()).collect();
            let (commitments, cells, proofs) = (column(rows, 0), column(rows, 2), column(rows, 3));
            context.verify_cell_kzg_proof_batch(commitments, &indices, cells, proofs)
        }
    }
    .is_ok()
}

fn joined((cells, proofs): ([Cell; 128], [KZGProof; 128])) -> Vec<u8> {
    let mut parts: Vec<&[u8]> = cells.iter().map(|cell| &cell[..]).collect();
    parts.push(proofs.as_flattened());
    parts.concat()
}

fn compute(context: &DASContext, kind: &str, row: &Row) -> Vec<u8> {
    match kind {
        "blob-commit" => context
            .blob_to_kzg_commitment(fixed(&row[0]))
            .map(Vec::from),
        "blob-prove" => context
            .compute_blob_kzg_proof(fixed(&row[0]), fixed(&row[1]))
            .map(Vec::from),
        "blob-cells" => context
            .compute_cells_and_kzg_proofs(fixed(&row[0]))
            .map(joined),
        _ => {
            let (indices, cells) = row
                .chunks(2)
                .map(|pair| (u64::from(pair[0][0]), fixed(&pair[1])))
                .unzip();
            context
                .recover_cells_and_kzg_proofs(indices, cells)
                .map(joined)
        }
    }
    .expect("a job was refused")
}

fn main() -> Result<()> {
    let (rows, kind, batch) = read_arguments()?;
    let kind = &kind;
    let verifies = !kind.starts_with("blob-");
    // Its makers advise a width of 8 for cell proofs, and nothing else uses the tables.
    let tables = match kind.as_str() {
        "blob-cells" | "blob-recover" => UsePrecomp::Yes { width: 8 },
        _ => UsePrecomp::No,
    };
    let context = DASContext::new(&TrustedSetup::default(), tables);
    let pass = || -> Vec<Vec<u8>> {
        if !verifies {
            return rows
                .iter()
                .map(|row| compute(&context, kind, row))
                .collect();
        }
        let verdicts = |some: &[Row]| vec![vec![holds(&context, kind, some).into()]; some.len()];
        rows.chunks(batch).flat_map(verdicts).collect()
    };
    serve(pass, |answer| match verifies {
        true => (answer == [1]).to_string(),
        false => hex::encode(answer),
    })
}
