#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

python=python3
export DEBIAN_FRONTEND=noninteractive
apt-get update
$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
apt-get install --yes $python-venv libseccomp2
apt-get install --yes --no-install-recommends octave octave-statistics octave-optim libopenblas0
/usr/bin/$python -m venv /opt/tp-grader
/opt/tp-grader/bin/pip install --no-cache-dir --requirement requirements.txt
/opt/tp-grader/bin/python -c 'import matplotlib.font_manager'
