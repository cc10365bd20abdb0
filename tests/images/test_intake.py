import io
import os
import struct
import zlib

import numpy as np
import pytest
import torch
from helpers import needs_avif, picture
from PIL import Image, ImageCms, ImageOps

from sa_iqa import InputError
from sa_iqa.images import decoding, intake
from sa_iqa.images.boxes import read_mask
from sa_iqa.images.intake import find_images, read_image
from sa_iqa.images.outputs import find_outputs

T = Image.Transpose
# How a camera must store an upright picture for each EXIF orientation.
STORED = {
    2: T.FLIP_LEFT_RIGHT,
    3: T.ROTATE_180,
    4: T.FLIP_TOP_BOTTOM,
    5: T.TRANSPOSE,
    6: T.ROTATE_90,
    7: T.TRANSVERSE,
    8: T.ROTATE_270,
}
AVIF = pytest.param("AVIF", marks=needs_avif)


def difference(first, second):
    return np.abs(np.asarray(first, float) - np.asarray(second, float)).max()


@pytest.mark.parametrize("orientation", STORED)
def test_a_photo_is_turned_upright_once(orientation, tmp_path):
    upright, exif = picture(0, (40, 20)), Image.Exif()
    exif[0x0112] = orientation
    upright.transpose(STORED[orientation]).save(tmp_path / "a.png", exif=exif)

    assert difference(read_image(read_image(tmp_path / "a.png")), upright) == 0


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_what_transparency_hides_stays_hidden(mode, tmp_path):
    Image.new(mode, (4, 4), 0).save(tmp_path / "a.png", **({"transparency": 0} if mode == "P" else {}))

    assert np.asarray(read_image(tmp_path / "a.png")).min() == 255


def test_sixteen_bits_cmyk_and_a_profile_read_as_their_srgb_form(tmp_path):
    image = picture(0)
    Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257).save(tmp_path / "deep.png")
    image.convert("CMYK").save(tmp_path / "print.tif")
    image.save(tmp_path / "tagged.png", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())

    assert difference(read_image(tmp_path / "deep.png"), image.convert("L").convert("RGB")) == 0
    assert difference(read_image(tmp_path / "print.tif"), image) <= 1
    assert difference(read_image(tmp_path / "tagged.png"), image) <= 1


def test_the_pixel_limit_is_checked_before_decoding(tmp_path, monkeypatch):
    assert decoding.MAX_PIXELS > 8256**2
    monkeypatch.setattr(decoding, "MAX_PIXELS", 100)
    picture(0).save(tmp_path / "a.png")
    (tmp_path / "a.png").write_bytes((tmp_path / "a.png").read_bytes()[:100])

    with pytest.raises(InputError, match="a.png.*64 x 64 is outside the limit"):
        read_image(tmp_path / "a.png")


def test_one_undecoded_image_can_be_read_many_times_at_once(tmp_path):
    picture(0, (900, 900)).save(tmp_path / "a.png")

    with Image.open(tmp_path / "a.png") as image:
        copies = list(intake.read_ahead(read_image, [image] * 6))

    assert [difference(copy, picture(0, (900, 900))) for copy in copies] == [0] * 6


def test_a_folder_gives_its_images_and_nothing_hidden(tmp_path):
    for name in ("b.JPG", "sub/a é.png", "._b.JPG", "notes.txt", ".trash/c.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()

    assert find_images([tmp_path]) == [tmp_path / "b.JPG", tmp_path / "sub/a é.png"]


def test_links_are_followed_once_and_an_image_is_found_whatever_its_name(tmp_path):
    for name in ("photos/own/a.png", "photos/download", "elsewhere/b.png", "beside.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        picture(0).save(tmp_path / name, "PNG")
    links = {"alias": "own", "far": "../elsewhere", "far2": "../elsewhere", "up": "..", "gone": "x", "self": "self"}
    for link, target in links.items():
        (tmp_path / "photos" / link).symlink_to(target)
    (tmp_path / "photos/Thumbs.db").write_text("not an image")

    found = [str(path.relative_to(tmp_path / "photos")) for path in find_images([tmp_path / "photos"])]

    assert found == ["download", "far/b.png", "gone", "own/a.png", "self"]


def test_a_working_file_beside_an_output_is_not_a_second_output(tmp_path):
    for name in ("a.psd", "a.png", "b.jxl"):
        (tmp_path / name).touch()

    assert find_outputs(tmp_path, "ab", "a.png") == {"a": tmp_path / "a.png", "b": tmp_path / "b.jxl"}


def encoded(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def turned_exif(kind=10, value=b"\xff\xff\xff\xff\0\0\0\0", count=1):
    """Orientation 6, and a resolution of that TIFF type: by default the signed ratio -1/0."""
    tags = [(0x0112, 3, 1, 6), (0x011A, kind, count, 50), (0x0128, 3, 1, 2)]
    return b"Exif\0\0II*\0\x08\0\0\0\3\0" + b"".join(struct.pack("<HHII", *tag) for tag in tags) + bytes(4) + value


def segment(marker, body):
    return bytes([0xFF, marker]) + struct.pack(">H", len(body) + 2) + body


def chunk(name, body, checksum=None):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", checksum or zlib.crc32(name + body))


PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
DAMAGED_METADATA = {
    "a resolution of -1/0": ("JPEG", turned_exif(), b""),
    "a resolution that is text": ("JPEG", turned_exif(2, b"a\0", 2)[:-2].replace(b"\x32\0", b"a\0"), b""),
    "a cut profile": ("JPEG", turned_exif(), segment(0xE2, b"ICC_PROFILE\0\1\1" + PROFILE[:200])),
    "a profile's header alone": ("JPEG", turned_exif(), segment(0xE2, b"ICC_PROFILE\0")),
    "a cut Photoshop block": ("JPEG", turned_exif(), segment(0xED, b"Photoshop 3.0\08BIM\4\4")),
    "a huge workflow": ("PNG", turned_exif(), chunk(b"zTXt", b"workflow\0\0" + zlib.compress(bytes(3 << 20)))),
    "a wrong checksum": ("PNG", turned_exif(), chunk(b"tEXt", b"a\0b", checksum=1)),
    "an unknown profile": ("PNG", turned_exif(), chunk(b"iCCP", b"a\0\7junk")),
    "WebP's resolution of -1/0": ("WEBP", turned_exif(), b""),
}


@pytest.mark.parametrize("damage", DAMAGED_METADATA)
def test_sound_pixels_are_read_upright_whatever_their_metadata(damage):
    (kind, exif, block), stored = DAMAGED_METADATA[damage], picture(0, (40, 24))
    data, start = encoded(stored, kind, exif=exif), 33 if kind == "PNG" else 2

    image = read_image(data[:start] + block + data[start:])

    assert difference(image, read_image(encoded(stored, kind)).transpose(T.ROTATE_270)) == 0


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
def test_exif_that_is_junk_is_ignored(kind):
    data = encoded(picture(0), kind, exif=b"Exif\0\0not a TIFF header")

    assert difference(read_image(data), read_image(encoded(picture(0), kind))) == 0


@needs_avif
def test_an_avif_file_with_damaged_exif_is_read_upright():
    data = encoded(picture(0, (40, 24)), "AVIF", exif=turned_exif(5, struct.pack("<II", 72, 1)))
    damaged = data.replace(b"II*\0", b"junk").replace(b"MM\0*", b"junk")

    assert damaged != data and read_image(damaged).size == (24, 40)


@pytest.mark.parametrize("kind", ["HEIF", AVIF, "TIFF"])
def test_a_format_that_turns_itself_is_turned_once(kind, tmp_path):
    upright, exif = picture(0, (96, 64)), Image.Exif()
    exif[0x0112] = 6
    upright.transpose(STORED[6]).save(tmp_path / "IMG.HEIC", kind, exif=exif.tobytes())

    assert difference(read_image(*find_images([tmp_path])), upright) < 25


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", AVIF, "HEIF", "BMP", "GIF", "TIFF"])
def test_a_damaged_file_is_read_or_named(kind, tmp_path):
    data, random, refused = encoded(picture(0), kind), np.random.default_rng(0), 0
    for trial in range(30):
        damaged = np.frombuffer(data, np.uint8).copy()
        damaged[random.integers(min(len(data), 400), size=3)] = random.integers(256, size=3)
        (tmp_path / "a.img").write_bytes(damaged.tobytes()[: len(data) // (1 + trial % 2)])
        try:
            assert read_image(tmp_path / "a.img").mode == "RGB"
        except InputError as error:
            refused += 1
            assert str(error).startswith(os.fspath(tmp_path / "a.img"))

    assert refused >= 10


def test_a_raw_file_is_not_read_as_its_thumbnail(tmp_path):
    picture(0).save(tmp_path / "a.NEF", "TIFF")

    with pytest.raises(InputError, match="a.NEF is a camera's raw file"):
        read_image(tmp_path / "a.NEF")


MASK = np.zeros((30, 40), bool)
MASK[8:30, 5:20] = True


def two_colours(inside, outside):
    return Image.fromarray(np.where(MASK[..., None], inside, outside).astype(np.uint8))


def paletted(colours, **info):
    image = Image.fromarray(MASK.astype(np.uint8)).convert("P")
    image.putpalette(colours)
    return encoded(image, "PNG", **info)


def saved_array(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


LOGITS = np.where(MASK, np.linspace(0.1, 20, 40), -8).astype(np.float32)
MASK_FORMS = {
    "white on transparent": two_colours([255] * 4, [0] * 4),
    "white on transparent white": two_colours([255] * 4, [255, 255, 255, 0]),
    "black on transparent": two_colours([0, 0, 0, 255], [0] * 4),
    "grey with alpha": two_colours([255, 255], [255, 0]),
    "a faint overlay": two_colours([30, 144, 255, 100], [0] * 4),
    "a cut-out": Image.merge("RGBA", [*picture(0, (40, 30)).split(), Image.fromarray(MASK).convert("L")]),
    "a hole in black": two_colours([0] * 4, [0, 0, 0, 255]),
    "a transparent margin": Image.merge(
        "LA", [Image.fromarray(MASK).convert("L"), ImageOps.expand(Image.new("L", (36, 30), 255), (2, 0))]
    ),
    "opaque RGBA": two_colours([255] * 4, [0, 0, 0, 255]),
    "yellow on purple": two_colours([253, 231, 37], [68, 1, 84]),
    "0 and 1": Image.fromarray(MASK.astype(np.uint8)),
    "0 and 1 in 16 bits": Image.fromarray(MASK.astype(np.uint16)),
    "one bit": Image.fromarray(MASK),
    "a palette": paletted([0, 0, 0, 128, 0, 0]),
    "a transparent palette": paletted([0, 0, 0, 0, 0, 0], transparency=0),
    "JPEG": encoded(Image.fromarray(MASK).convert("L"), "JPEG"),
    "logits in a TIFF": encoded(Image.fromarray(LOGITS), "TIFF"),
    "a saved array": saved_array(MASK[None]),
    "1 x H x W": MASK[None].astype(np.float32),
    "H x W x 1": MASK[..., None],
    "an RGBA array": np.asarray(two_colours([0, 0, 0, 255], [0] * 4)),
    "logits": torch.from_numpy(LOGITS)[None, None].bfloat16(),
}


@pytest.mark.parametrize("form", MASK_FORMS)
def test_every_form_of_a_mask_marks_the_same_pixels(form):
    source = MASK_FORMS[form]
    source = encoded(source, "PNG") if isinstance(source, Image.Image) else source

    assert (read_mask(source, (40, 30), (40, 30)) == MASK).all()


@pytest.mark.parametrize("ground", [np.s_[:4], np.s_[:5, :5], np.s_[:0]])
@pytest.mark.parametrize("mode", ["L", "LA"])
def test_an_object_that_fills_the_frame_is_not_taken_for_the_background(ground, mode):
    mask = np.ones((30, 40), bool)
    mask[ground] = False

    source = Image.merge(mode, [Image.fromarray(mask).convert("L")] * len(mode))

    assert (read_mask(source, (40, 30), (40, 30)) == mask).all()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (Image.new("RGBA", (40, 30), (255, 255, 255, 0)), "is empty"),
        (two_colours([0] * 3, [255] * 3), "which of its two parts"),
        (two_colours([0] * 4, [90, 140, 30, 255]), "which of its two parts"),
        (ImageOps.expand(Image.new("LA", (40, 10), (0, 255)), (0, 20, 0, 0), (0, 0)), "which of its two parts"),
        (np.stack([MASK] * 3), "Give one mask"),
        (np.full((30, 40), np.nan), "NaN"),
        ({"counts": "abc"}, "not an image file or an array"),
    ],
)
def test_what_is_not_one_mask_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        read_mask(source, (40, 30), (40, 30))
