"""The errors that bad input raises."""


class MauiError(Exception):
    """A problem that the user can fix. The message names the input, the cause and the fix."""


class DocumentError(MauiError):
    """A file cannot be read as a document."""


class CorpusError(MauiError):
    """A corpus or a set of predictions is malformed, or unfit for the job."""


class EmptyCorpusError(CorpusError):
    """A corpus has no posts. Only a history may be so."""


class ModelError(MauiError):
    """A model or a table is missing, damaged or too new."""
