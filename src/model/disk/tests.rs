use std::io::Cursor;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const GIB: u64 = 1 << 30;
const VHDX_METADATA: usize = 300 * 1024;
const DESCRIPTOR: &str = "# Disk\nversion=1\ncreateType=\"monolithicSparse\"\nRW 2097152 SPARSE \"a.vmdk\"\n";

fn with(mut image: Vec<u8>, parts: &[(usize, &[u8])]) -> Vec<u8> {
    for (at, part) in parts {
        image.resize(image.len().max(at + part.len()), 0);
        image[*at..at + part.len()].copy_from_slice(part);
    }
    image
}

fn vmdk(descriptor: &str) -> Vec<u8> {
    let sectors = (GIB / 512).to_le_bytes();
    with(vec![0; 16_384], &[(0, b"KDMV\x01"), (12, &sectors), (28, &[1]), (36, &[1]), (512, descriptor.as_bytes())])
}

/// A safe image of one GiB.
fn image(format: &str) -> Vec<u8> {
    let (be, le, blank) = (GIB.to_be_bytes(), GIB.to_le_bytes(), vec![0; 512]);
    match format {
        "qcow2" => with(blank, &[(0, b"QFI\xfb\0\0\0\x03"), (24, &be)]),
        "vmdk" => vmdk(DESCRIPTOR),
        "vhd" => with(blank, &[(0, b"conectix"), (40, &be), (63, &[3])]),
        "vdi" => with(blank, &[(0x40, b"\x7f\x10\xda\xbe"), (0x4c, &[1]), (0x170, &le)]),
        "iso" => with(blank, &[(32_768, b"\x01CD001"), (32_848, &[0, 0, 8, 0]), (32_896, &[0, 8])]),
        _ => with(
            blank,
            &[
                (0, b"vhdxfile"),
                (vhdx::REGION_TABLE, b"regi\0\0\0\0\x01"),
                (vhdx::REGION_TABLE + 16, &vhdx::METADATA_REGION.to_bytes_le()),
                (vhdx::REGION_TABLE + 32, &(VHDX_METADATA as u64).to_le_bytes()),
                (VHDX_METADATA, b"metadata\0\0\x02"),
                (VHDX_METADATA + 32, &vhdx::FILE_PARAMETERS.to_bytes_le()),
                (VHDX_METADATA + 48, &[128]),
                (VHDX_METADATA + 64, &vhdx::VIRTUAL_DISK_SIZE.to_bytes_le()),
                (VHDX_METADATA + 80, &[136]),
                (VHDX_METADATA + 136, &le),
            ],
        ),
    }
}

const FORMATS: [&str; 6] = ["qcow2", "vmdk", "vhd", "vhdx", "vdi", "iso"];

fn inspect(image: &[u8]) -> Inspection {
    Sample::of(&mut Cursor::new(image)).unwrap().inspect()
}

#[test]
fn each_format_gives_its_virtual_size() {
    for format in FORMATS {
        assert_eq!(inspect(&image(format)), Inspection { format, virtual_size: Some(GIB), danger: None });
    }
    assert_eq!(inspect(b"text"), Inspection { format: RAW, virtual_size: Some(4), danger: None });
}

#[test]
fn a_vhd_is_as_large_as_any_of_its_sizes() {
    let grown = with(image("vhd"), &[(48, &(9 * GIB).to_be_bytes())]);
    for (image, size) in [
        ([image("vhd"), grown.clone()].concat(), 9 * GIB),
        (grown, 9 * GIB),
        (with(image("vhd"), &[(56, &[0x80, 0, 16, 128])]), 32 * GIB),
        (with(image("vhd"), &[(56, &[0xff, 0xff, 16, 255])]), GIB),
    ] {
        assert_eq!(inspect(&image).virtual_size, Some(size));
    }
}

#[test]
fn each_danger_is_named() {
    let streamed = with(image("vmdk"), &[(56, &[0xff; 8])]);
    let footer =
        |header: &[u8]| with(streamed.clone(), &[(16_396, &[3]), (16_896, &header[..512]), (17_408, &[0; 512])]);
    assert_eq!(inspect(&footer(&image("vmdk"))).danger, None);
    let beyond_stated_length = format!("{DESCRIPTOR}#{}\nparentFileNameHint=\"b\"\n", "-".repeat(600));
    for (image, cause) in [
        (with(image("qcow2"), &[(15, &[1])]), "backing file"),
        (with(image("qcow2"), &[(79, &[4])]), "data file"),
        (with(image("qcow2"), &[(72, &[1])]), "unknown qcow2 features"),
        (with(image("qcow2"), &[(7, &[1])]), "version 1"),
        (image("qcow2")[..40].to_vec(), "cut short"),
        (with(image("iso"), &[(0, &image("qcow2"))]), "both qcow2 and iso"),
        (b"QED\0".to_vec(), "QED"),
        (with(image("vhd"), &[(63, &[4])]), "parent"),
        ([image("vhd"), with(image("vhd"), &[(63, &[4])])].concat(), "parent"),
        (with(image("vdi"), &[(0x4c, &[4])]), "parent"),
        (with(image("vhdx"), &[(VHDX_METADATA + 132, &[2])]), "parent"),
        (image("vhdx")[..VHDX_METADATA].to_vec(), "damaged"),
        (DESCRIPTOR.as_bytes().to_vec(), "other files"),
        (with(image("vmdk"), &[(12, &[0; 8])]), "other files"),
        (vmdk(&DESCRIPTOR.replace("a.vmdk", "../b")), "outside"),
        (vmdk(&DESCRIPTOR.replace("SPARSE", "FLAT")), "outside"),
        (vmdk(&format!("{DESCRIPTOR}RW 1 SPARSE \"b\"")), "outside"),
        (vmdk(&DESCRIPTOR.replace("monolithicSparse", "vmfs")), "createType"),
        (vmdk(&beyond_stated_length), "backing file"),
        (footer(&with(image("vmdk"), &[(28, &[2])])), "footer"),
        (streamed.clone(), "footer"),
    ] {
        let danger = inspect(&image).danger;
        assert!(danger.as_ref().is_some_and(|danger| danger.contains(cause)), "{cause}: {danger:?}");
    }
}

#[test]
fn content_must_match_the_declared_format() {
    let (plain, qcow2) = (inspect(b"text"), inspect(&image("qcow2")));
    assert_eq!(plain.admit("raw", 4), Ok(Some(4)));
    assert_eq!(plain.admit("aki", 4), Ok(None));
    assert_eq!(qcow2.admit("qcow2", 512), Ok(Some(GIB)));
    assert_eq!(qcow2.admit("raw", 512), Ok(Some(512)));
    assert!(plain.admit("qcow2", 4).is_err() && qcow2.admit("vmdk", 512).is_err() && qcow2.admit("ami", 512).is_err());
    assert!(inspect(&with(image("qcow2"), &[(15, &[1])])).admit("raw", 512).is_err());
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_image_is_judged_alike_however_it_arrives(
        format in prop::sample::select(&FORMATS[..]),
        damage in prop::collection::vec(
            (prop::sample::select(&[0, 512, 32_768, vhdx::REGION_TABLE, VHDX_METADATA][..]), 0..140usize, any::<u8>()),
            0..6,
        ),
        cut in prop::option::weighted(0.3, any::<prop::sample::Index>()),
        chunk in 100..400_000usize,
    ) {
        let mut image = damage.iter().fold(image(format), |image, (part, at, byte)| with(image, &[(part + at, &[*byte])]));
        image.truncate(cut.map_or(usize::MAX, |cut| cut.index(image.len())));
        let mut streamed = Sample::default();
        image.chunks(chunk).for_each(|chunk| streamed.feed(chunk));
        prop_assert!(streamed == Sample::of(&mut Cursor::new(&image)).unwrap());
        let inspection = streamed.inspect();
        prop_assert_eq!(inspection.admit(RAW, 0).is_ok(), inspection.danger.is_none());
    }

    #[test]
    fn no_backing_file_offset_passes(offset in 1u64.., declared in prop::sample::select(&DISK_FORMATS[..])) {
        prop_assert!(inspect(&with(image("qcow2"), &[(8, &offset.to_be_bytes())])).admit(declared, 512).is_err());
    }
}
