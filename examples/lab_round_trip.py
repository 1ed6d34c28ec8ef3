"""An experiment by hand, with a simulated bench: a circuit that starts to ring when its gain beats its loss.

Run `python examples/lab_round_trip.py [FOLDER]`. It types the commands that you would, and writes
atlas.html into FOLDER (lab_round_trip by default). Run it again, and the study goes on.
"""

import csv
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from scipy.integrate import odeint

TIMES = np.linspace(0, 300, 1500)


def phasescout(command: str) -> None:
    print(f"$ phasescout {command}", flush=True)
    subprocess.run([sys.executable, "-m", "phasescout", *command.split()], check=True)


def record(file: str, gain: float, loss: float) -> None:
    """The oscilloscope's export of a Van der Pol oscillator's voltage."""
    states = odeint(lambda x, _: [x[1], (gain - loss - x[0] ** 2) * x[1] - x[0]], [0.1, 0.0], TIMES)
    np.savetxt(file, np.column_stack([TIMES, states[:, 0]]), delimiter=",", header="time,volts", comments="")


def day_at_the_bench(sheet: Path, most: int) -> None:
    """Measure the first rows of a sheet, and fill them in as one would in a spreadsheet."""
    rows = list(csv.DictReader(sheet.read_text().splitlines()))
    for row in rows[:most]:
        gain, loss = float(row["gain"]), float(row["loss"])
        if gain - loss > 1.5:
            row["failed"] = "the fuse blew"
        else:
            row["file"] = f"trace_{row['id']}.csv"
            record(row["file"], gain, loss)
    with sheet.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "lab_round_trip")
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    sheets = len(list(Path().glob("sheet_*.csv")))
    first, second = (Path(f"sheet_{sheets + number}.csv") for number in (1, 2))

    phasescout(f"ask circuit --range gain=0:2 --range loss=0.1:2 --count 32 --output {first}")
    day_at_the_bench(first, most=28)
    phasescout(f"tell circuit {first}")

    # Four runs are still pending, and hold nothing up.
    phasescout(f"ask circuit --count 16 --output {second}")
    day_at_the_bench(second, most=16)
    day_at_the_bench(first, most=32)
    phasescout(f"tell circuit {second} {first}")

    phasescout("atlas circuit --output atlas.html")
