"""What a secret looks like, in regular expressions that Python and all four databases read alike."""

_KEYS = (
    "[srp]k_(?:live|test)_[A-Za-z0-9]",
    "(?:sk|whsec|gh[pousr]|github_pat|hf|npm|shpat)_[A-Za-z0-9_]{20}",
    "(?:sk|key|glpat|xox[abprs])-[A-Za-z0-9_-]{20}",
    "A[KS]IA[A-Z0-9]{16}",
    "AIza[A-Za-z0-9_-]{30}",
    "(?:SG|ya29)[.][A-Za-z0-9_-]{16}",
    "eyJ[A-Za-z0-9_-]{8,}[.][A-Za-z0-9_-]{2}",  # a web token
    "-----BEGIN [A-Z ]*(?:KEY|PRIVATE)",
    "[$](?:2[abxy]|argon2[a-z]*|scrypt|[156yPHS])[$][^ ]{20}",  # password hashes
    "(?:[{]S?(?:SHA|MD5)[0-9]*[}]|[*]|md5)[A-Za-z0-9+/]{28}",
    "pbkdf2[^ ]{20}",
    "[a-z]+://[^/ :@]*:[^/ @]+@",  # an address with a password in it
    "https://(?:hooks[.]slack[.]com/services|discord[.]com/api/webhooks)/",
    "Bearer [A-Za-z0-9._~+/-]{16}|Basic [A-Za-z0-9+/]{16}",
)
# A secret after its label, as in PWD=… or "token": "…". In prose it needs a digit: not "password is wrong".
_LABEL = (
    "(?:[Pp]ass(?:word|wd|code)|PASSWORD|[Pp]wd|PWD|[Tt]oken|TOKEN|[Ss]ecret|SECRET|"
    "(?:[Aa]pi|API)[_ -]?(?:[Kk]ey|KEY))"
)
_LABELLED = f"""{_LABEL}(?:=[^ ;&]|["'] ?: ?["'][^"']|(?::| is) ?[^ ]*[0-9])"""
_END = "(?:[^A-Za-z0-9-]|$)"
# Card and bank numbers have check digits, which only the survey can test.
CARD = (
    "(?:[2-6][0-9]{3}(?:[ -]?[0-9]{4}){3}(?:[ -]?[0-9]{3})?|"  # 16 or 19 digits
    "4[0-9]{3}(?:[ -]?[0-9]{3}){3}|"  # Visa's older 13
    "3[04678][0-9]{2}[ -]?[0-9]{6}[ -]?[0-9]{4,5})"  # Diners Club and American Express
)
_IBAN = "[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?"
IBAN = f"(?:{_IBAN}|{_IBAN.lower()})"
SOCIAL_SECURITY = "[0-9]{3}-[0-9]{2}-[0-9]{4}"
DIGEST = "[0-9a-fA-F]{32,}"

_NUMBERS = f"(?:{CARD}|{IBAN}|{SOCIAL_SECURITY}){_END}"
SECRET_VALUE = f"^{DIGEST}$|{_LABELLED}|(?:^|[^A-Za-z0-9.-])(?:{'|'.join(_KEYS)}|{_NUMBERS})"
# Tried on the name of a setting, in lower case.
SECRET_SETTING = (
    "passw|passphrase|passcode|pwd|secret(?:[^a]|$)|token|credential|apikey|webhook|"
    "(?:^|[^a-z])(?:pass|pw|pin|salt|dsn|auth|iban|ssn|cvv)(?:[^a-z]|$)|[^my]pass$|_key_|"
    "(?:[^cnrs]|[st]ion|[nt]er|ss|aws)key$|"  # but no hockey, monkey, turkey or whiskey
    "(?:admin|access|door|alarm|unlock|recovery).?code|bank.?acc|(?:account|card|routing).?(?:num|no$)"
)
