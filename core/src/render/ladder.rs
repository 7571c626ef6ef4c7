//! Constant text that depends on a type parameter.
//!
//! An array's length cannot depend on one, but a const fn can choose among fixed lengths, and only the
//! choice taken is evaluated. Text that nobody names costs neither build time nor flash.

use core::marker::PhantomData;

use super::Job;
use crate::constant::{Text, unchecked};

/// A type that stands for one piece of rendered text.
pub(crate) trait Source {
    const JOB: Job;
}

/// Text up to this size is rendered once and then copied; longer text is rendered again.
const DRAFT: usize = 4096;

struct Draft<S>(PhantomData<S>);

impl<S: Source> Draft<S> {
    #[allow(long_running_const_eval)]
    const TEXT: &'static ([u8; DRAFT], usize) = &render(&S::JOB);
}

struct Padded<S, const N: usize>(PhantomData<S>);

impl<S: Source, const N: usize> Padded<S, N> {
    #[allow(long_running_const_eval)]
    const BYTES: &'static [u8] = &match Draft::<S>::TEXT {
        (draft, len @ ..=DRAFT) => {
            let mut bytes = [0; N];
            unchecked::copy(&mut bytes, N, 0, draft, *len);
            bytes
        }
        _ => render(&S::JOB).0,
    };
}

const fn render<const N: usize>(job: &Job) -> ([u8; N], usize) {
    let mut bytes = [0; N];
    let mut text = Text::new(&mut bytes);
    job.render(&mut text);
    let len = text.len;
    (bytes, len)
}

/// Naming `BYTES` in each arm of the ladder would evaluate them all; a call does not.
const fn padded<S: Source, const N: usize>() -> &'static [u8] {
    Padded::<S, N>::BYTES
}

macro_rules! ladder {
    ($source:ty, $len:expr; $($size:literal)*) => {
        match $len {
            $(len if len <= $size => padded::<$source, $size>(),)*
            _ => panic!("the rendered text is over 8 MiB"),
        }
    };
}

/// The text of `S`, in an array at most 31 bytes longer, or above 2 kB 6%.
pub(crate) const fn fitted<S: Source>() -> &'static str {
    let len = Draft::<S>::TEXT.1;
    let bytes = ladder! { S, len;
        16 32 48 64 80 96 112 128 144 160 176 192 208 224 240 256 272 288 304 320 336 352 368 384 400 416
        432 448 464 480 496 512 528 544 560 576 592 608 624 640 656 672 688 704 720 736 752 768 784 800 816
        832 848 864 880 896 912 928 944 960 976 992 1008 1024 1056 1088 1120 1152 1184 1216 1248 1280 1312
        1344 1376 1408 1440 1472 1504 1536 1568 1600 1632 1664 1696 1728 1760 1792 1824 1856 1888 1920 1952
        1984 2016 2048 2096 2240 2384 2544 2704 2880 3072 3264 3472 3696 3936 4192 4464 4752 5056 5376 5712
        6080 6464 6880 7312 7776 8272 8800 9360 9952 10576 11248 11952 12704 13504 14352 15264 16224 17248
        18336 19488 20720 22016 23392 24864 26432 28096 29856 31728 33712 35824 38064 40448 42976 45664
        48528 51568 54800 58240 61888 65760 69872 74240 78880 83824 89072 94640 100560 106848 113536 120640
        128192 136208 144736 153792 163408 173632 184496 196032 208288 221312 235152 249856 265472 282064
        299696 318432 338336 359488 381968 405856 431232 458192 486832 517264 549600 583952 620464 659248
        700464 744256 790784 840208 892736 948544 1007840 1070832 1137760 1208880 1284448 1364736 1450032
        1540672 1636976 1739296 1848016 1963520 2086240 2216640 2355184 2502384 2658784 2824960 3001520
        3189120 3388448 3600240 3825264 4064352 4318384 4588288 4875056 5179760 5503504 5847488 6212960
        6601280 7013872 7452240 7918016 8412896
    };
    unchecked::rendered(bytes.split_at(len).0)
}
