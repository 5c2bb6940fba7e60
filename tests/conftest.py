from pathlib import Path

import pytest

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "reference"


@pytest.fixture(scope="session")
def reference():
    """The folder of third-party sample files, which are not ours to commit."""
    if not REFERENCE.is_dir():
        pytest.skip("the third-party sample files (../shared/reference) are not here")
    return REFERENCE
