"""What a secret looks like, in regular expressions that Python and all four databases read alike."""

_KEYS = (
    "[srp]k_(?:live|test)_[A-Za-z0-9]{8}",
    "(?:whsec|gh[pousr]|github_pat|hf|npm|shpat)_[A-Za-z0-9_]{20}",
    "(?:sk|glpat|xox[abprs])-[A-Za-z0-9_-]{20}",
    "A[KS]IA[A-Z0-9]{16}",
    "AIza[A-Za-z0-9_-]{30}",
    "SG[.][A-Za-z0-9_-]{16}",
    "eyJ[A-Za-z0-9_-]{8,}[.][A-Za-z0-9_-]{2}",  # a web token
    "-----BEGIN [A-Z ]*(?:KEY|PRIVATE)",
    "[$](?:2[abxy]|argon2[a-z]*|scrypt|[156y])[$][^ ]{20}",  # password hashes
    "pbkdf2[^ ]{20}",
    "[a-z]+://[^/ :@]*:[^/ @]+@",  # an address with a password in it
    "(?:[Pp]assword|[Pp]wd)=[^ ;&]",
)
_END = "(?:[^A-Za-z0-9-]|$)"
# These three have a check of their own, which only the survey can make.
CARD = "(?:(?:[2-6][0-9]{3}(?:[ -]?[0-9]{4}){3})|3[47][0-9]{2}[ -]?[0-9]{6}[ -]?[0-9]{5})"
IBAN = "[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?"
SOCIAL_SECURITY = "[0-9]{3}-[0-9]{2}-[0-9]{4}"
DIGEST = "[0-9a-fA-F]{32,}"

SECRET_VALUE = (
    f"^{DIGEST}$|(?:^|[^A-Za-z0-9.-])(?:{'|'.join(_KEYS)}|(?:{CARD}|{IBAN}|{SOCIAL_SECURITY}){_END})"
)
# Tried on the name of a setting, in lower case.
SECRET_SETTING = (
    "passw|passphrase|passcode|pwd|secret(?:[^a]|$)|token|credential|apikey|webhook|"
    "(?:^|[^a-z])(?:pass|pw|pin|salt|dsn|auth|iban|ssn|cvv)(?:[^a-z]|$)|(?:[^a-z]|access|private|license)key$|_key_"
)
