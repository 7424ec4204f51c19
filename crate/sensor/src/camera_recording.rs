//! A camera's frames, as one zip file.

use std::io::{self, Cursor, Write};

use serde_json::{Value, json};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{CameraOptions, Class, DEPTH_STEPS_PER_METRE, Pinhole, SensorError, SensorInput, Sensors};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 30;

pub struct CameraRecording {
    options: CameraOptions,
    pinhole: Pinhole,
    zip: ZipWriter<Cursor<Vec<u8>>>,
    frames: Vec<Value>,
    bytes: usize,
}

impl CameraRecording {
    pub fn new(options: CameraOptions) -> Result<Self, SensorError> {
        let zip = ZipWriter::new(Cursor::new(Vec::new()));
        Ok(Self { options, pinhole: options.checked()?, zip, frames: Vec::new(), bytes: 0 })
    }

    fn store(&mut self, name: &str, bytes: &[u8]) -> Result<(), SensorError> {
        self.bytes += bytes.len();
        if self.bytes > MAX_BYTES {
            return Err(SensorError::TooManyFrames);
        }
        self.zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored))?;
        Ok(self.zip.write_all(bytes)?)
    }

    /// `colour` is the PNG that the renderer has made of the same moment.
    pub fn add(&mut self, sensors: &mut Sensors, input: SensorInput, colour: &[u8]) -> Result<(), SensorError> {
        let (pose, _) = self.options.aim(input.car)?;
        let surroundings = sensors.scenery.around(input, pose.position, Pinhole::RANGE);
        let [depth, class] = self.pinhole.depth_and_class(&surroundings, pose.rotation)?;
        let mut frame = json!({
            "time": (input.time * 1e3).round() / 1e3,
            "position": pose.position.to_array(),
            "rotation": pose.rotation.to_array(),
        });
        for (kind, image) in [("colour", colour), ("depth", &depth), ("class", &class)] {
            let name = format!("{kind}/{:04}.png", self.frames.len());
            self.store(&name, image)?;
            frame[kind] = name.into();
        }
        self.frames.push(frame);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, SensorError> {
        let (focal_length, centre) = (self.pinhole.focal_length(), self.pinhole.principal_point());
        let index = json!({
            "version": VERSION,
            "width": self.pinhole.width,
            "height": self.pinhole.height,
            "fx": focal_length,
            "fy": focal_length,
            "cx": centre.x,
            "cy": centre.y,
            "depth_scale": DEPTH_STEPS_PER_METRE,
            "classes": Class::LEGEND.map(|(name, _)| name),
            "frames": self.frames,
        });
        self.store("camera.json", &serde_json::to_vec_pretty(&index).map_err(io::Error::from)?)?;
        Ok(self.zip.finish()?.into_inner())
    }
}
