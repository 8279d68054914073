import hmac
import os

from langgraph_sdk import Auth

KEY = os.environ["LANGGRAPH_API_KEY"].encode()

auth = Auth()


@auth.authenticate
async def authenticate(headers: dict[str, str]) -> Auth.types.MinimalUserDict:
    if not hmac.compare_digest(headers.get("x-api-key", "").encode(), KEY):
        raise Auth.exceptions.HTTPException(status_code=401, detail="The key is not valid.")
    # The proxy names the account. A graph that starts a background task names none.
    return {"identity": headers.get("x-account", "desk")}
