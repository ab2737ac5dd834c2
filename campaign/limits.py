"""Past these comes a refusal that names the limit. `rules.dice` holds the limits on dice."""

NAME = 120
FOLDER = 500  # characters in a dossier's folder, with those above it
LINK = 1_000  # characters in the target of a [[link]]; a longer one leads nowhere
LABELS = 100  # aliases, or tags, that are taken from one dossier
NOTE = 100_000
PASSAGES = 200  # secret ones in one text, for any of them to be revealed
NUMBER = 9_999
SEATS = 50
OPPONENTS = 200
FIGHTERS = 200
PICTURE_BYTES = 10_000_000
PICTURE_PIXELS = 50_000_000
SLIPS = 30  # shown at a time; older ones come up as these are put away
HOUSE_ROWS = 300
COVERS = 20  # of one agent
COVER_PARTS = 50  # papers, or ties, of one cover
ARCHIVE_BYTES = 200_000_000
AGENT_BYTES = 5_000_000
AGENT_PARTS = 500  # items, or conditions, in one agent's file
FORM_BYTES = 5_000_000  # without its file; a note travels with the version that it began from
SILENT_SECONDS = 30  # in the middle of a request
WRONG_PASSWORDS_A_MINUTE = 10
WRITES_A_SECOND = 20
