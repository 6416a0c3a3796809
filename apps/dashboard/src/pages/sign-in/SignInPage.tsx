import { Center, Loader } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import { Navigate, useLocation, useNavigate } from 'react-router';
import { useSignIn } from '../../service/session';
import { SignedOut } from './SignedOut';

export function SignInPage(): ReactNode {
  const token = useLocation().hash.slice(1);
  const navigate = useNavigate();
  const { mutate, status, error } = useSignIn();

  useEffect(() => {
    if (!token) return;
    mutate(token);
    navigate('/sign-in', { replace: true });
  }, [token, mutate, navigate]);

  if (token || status === 'pending') {
    return (
      <Center py={96}>
        <Loader role="status" aria-label="Signing in" />
      </Center>
    );
  }
  return status === 'error' ? <SignedOut error={error} /> : <Navigate to="/" replace />;
}
