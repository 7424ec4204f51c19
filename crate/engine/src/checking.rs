//! Finds everything that is wrong with a map.

use std::sync::PoisonError;

use futures_lite::future::block_on;
use roadlens_check::{Finding, check_network, describe};
use roadlens_format::{Checked, InputFile, Lowered, Task};
use roadlens_input::Inputs;
use roadlens_network::Network;
use roadlens_source::{Findings, ReadError, Source, Span, parallel};
use serde::Serialize;

use crate::{
    FORMATS, Map,
    map::FindingsSoFar,
    reading::{Parsed, Reading},
};

/// What driving every lane has shown.
#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    pub lanes: usize,
    pub distance: f64,
    pub findings: Vec<Finding>,
}

pub(crate) fn drive_every_lane(network: &Network, source: &Source) -> Coverage {
    let findings = Findings::default();
    let (lanes, distance) = roadlens_sim::drive_every_lane(network, &findings);
    Coverage { lanes, distance, findings: describe(findings, network, source) }
}

/// Reads a map for its faults alone. They come in the order of the file.
pub fn check(files: Vec<InputFile>) -> Result<Vec<Finding>, ReadError> {
    let (Parsed { document, .. }, findings) =
        Reading::start(Inputs::sort(files, FORMATS)?, Vec::new())?.finish(&|_| ())?;
    let Checked { network, explained, georeference } = match document.check(&findings) {
        Some(task) => block_on(task)?,
        None => {
            let Lowered { network, georeference, .. } = document.lower(&findings)?;
            Checked { network, explained: Vec::new(), georeference: georeference.zip(Some(Span::default())) }
        }
    };
    block_on(check_network(&network, &explained, georeference.as_ref(), &findings));
    let findings = describe(findings, &network, document.source());
    document.source().ensure_was_readable()?;
    parallel::drop_aside((document, network));
    Ok(findings)
}

impl Map {
    /// Gives the same findings as [`check`], without parsing the map again.
    pub fn check(&self) -> Task<'static, Result<Vec<Finding>, ReadError>> {
        let (document, own) = (self.parsed.document.clone(), self.shared.network.clone());
        let georeference = self.shared.georeference.clone().zip(Some(Span::default()));
        let FindingsSoFar { after_reading, after_lowering } =
            self.findings.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Box::pin(async move {
            let Some(task) = document.check(&after_reading) else {
                check_network(&own, &[], georeference.as_ref(), &after_lowering).await;
                return Ok(describe(after_lowering, &own, document.source()));
            };
            let Checked { network, explained, georeference } = task.await?;
            check_network(&network, &explained, georeference.as_ref(), &after_reading).await;
            Ok(describe(after_reading.clone(), &network, document.source()))
        })
    }

    pub fn drive_every_lane(&self) -> Coverage {
        drive_every_lane(self.network(), self.source())
    }
}
