import numpy as np
import pytest
from helpers import picture
from PIL import Image, ImageCms

from sa_iqa import InputError
from sa_iqa.images import intake
from sa_iqa.images.intake import find_images, read_image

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
    assert intake.MAX_PIXELS > 8256**2
    monkeypatch.setattr(intake, "MAX_PIXELS", 100)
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
