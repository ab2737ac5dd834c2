from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class GZipAllButStreams(GZipMiddleware):
    """Django gzips each chunk of a stream by itself, and browsers stop after the first."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") == "text/event-stream":
            return response
        return super().process_response(request, response)
