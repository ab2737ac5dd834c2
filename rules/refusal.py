class Refusal(ValueError):
    """Something that cannot be done, in words for the person who tried.

    `field` names the input at fault, so that a form can show the message beside it.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
